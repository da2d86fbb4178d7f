"""What the Messages API refuses with a 400, as its documentation describes it."""

import hashlib
import json
import re

THINKING = ("thinking", "redacted_thinking")
_REQUEST_FIELDS = {
    *("model", "max_tokens", "messages", "system", "stream", "tools", "tool_choice"),
    *("cache_control", "thinking", "output_config", "metadata", "stop_sequences"),
}
_TOOL_FIELDS = {"name", "description", "input_schema", "cache_control", "strict"}
_BLOCK_FIELDS = {
    "text": {"text", "citations", "cache_control"},
    "thinking": {"thinking", "signature"},
    "redacted_thinking": {"data"},
    "tool_use": {"id", "name", "input", "caller", "cache_control"},
    "tool_result": {"tool_use_id", "content", "is_error", "status", "cache_control"},
}


class InvalidRequestError(Exception):
    pass


def _require(condition, message):
    if not condition:
        raise InvalidRequestError(message)


def check(request, paused=None):
    """`paused` is the content of a reply that stopped with `pause_turn`."""
    _check_fields(request)
    _check_tools(request.get("tools", []))
    messages = merged(request["messages"])
    _require(messages[0]["role"] == "user", "The first message must be the user's.")
    last = messages[-1]
    _require(last["role"] == "user" or last["content"] == paused, "Prefill is not supported.")
    for message in messages:
        _require(message["role"] in ("user", "assistant"), "Unexpected role.")
        _require(message["content"], "A message must have content.")
        for block in message["content"]:
            _check_block(block)
    _check_pairs(messages)
    _check_thinking(request, messages)


def merged(messages):
    result = []
    for message in messages:
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if result and result[-1]["role"] == message["role"]:
            result[-1]["content"] += blocks
        else:
            result.append({"role": message["role"], "content": list(blocks)})
    return result


def signature(request, earlier, thought):
    """Binds a thought to the system prompt, the tools and every block before it."""
    previous = [block.get("signature") for block in earlier if block["type"] == "thinking"]
    visible = [block for block in earlier if block["type"] not in THINKING]
    bound = json.dumps(_unmarked([request.get("system"), request.get("tools"), visible, thought]))
    return f"{_digest(bound)}.{_digest(previous[-1]) if previous else ''}"


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _unmarked(value):
    if isinstance(value, dict):
        return {key: _unmarked(each) for key, each in value.items() if key != "cache_control"}
    return [_unmarked(each) for each in value] if isinstance(value, list) else value


def _check_fields(request):
    for name in ("model", "max_tokens", "messages"):
        _require(request.get(name), f"{name}: Field required")
    _require(request.keys() <= _REQUEST_FIELDS, "Extra inputs are not permitted.")
    choice = request.get("tool_choice", {"type": "auto"})["type"]
    _require(choice in ("auto", "none"), "Forced tool use is not supported.")
    thinking = request.get("thinking", {"type": "adaptive"})["type"]
    _require(thinking == "adaptive", "Thinking is always adaptive.")
    _require(json.dumps(request).count('"cache_control": {') <= 4, "At most 4 cache marks.")


def _check_tools(tools):
    _require(len({tool["name"] for tool in tools}) == len(tools), "Tool names must be unique.")
    for tool in tools:
        _require(re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", tool["name"]), "Invalid tool name.")
        _require(tool.keys() <= _TOOL_FIELDS, "Extra inputs are not permitted in a tool.")
        _require(tool["input_schema"].get("type") == "object", "input_schema must be an object.")
    strict = [tool["input_schema"] for tool in tools if tool.get("strict")]
    optional = sum(len(each["properties"]) - len(each.get("required", ())) for each in strict)
    _require(len(strict) <= 20 and optional <= 24, "The strict schemas are too large.")


def _check_block(block):
    allowed = _BLOCK_FIELDS.get(block["type"], set()) | {"type"}
    _require(block.keys() <= allowed, "Extra inputs are not permitted in a block.")
    if block["type"] == "text":
        _require(block["text"].strip(), "Text content blocks must be non-empty.")
    if block["type"] == "tool_result":
        _require(not {"is_error", "status"} <= block.keys(), "Give is_error or status, not both.")
        _require(block.get("content") or not block.get("is_error"), "An error needs content.")


def _check_pairs(messages):
    waiting, seen = [], []
    for message in messages:
        blocks = message["content"]
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        _require(sorted(results) == sorted(waiting), "Each tool_use needs one tool_result next.")
        first = {block["type"] for block in blocks[: len(results)]}
        _require(first <= {"tool_result"}, "Results must come before any text.")
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
        seen += waiting
    _require(len(set(seen)) == len(seen), "tool_use ids must be unique.")


def _check_thinking(request, messages):
    blocks = [block for message in messages for block in message["content"]]
    for index, block in enumerate(blocks):
        if block["type"] == "thinking":
            # The first thought that is left may have lost the ones before it.
            expected = signature(request, blocks[:index], block["thinking"])
            _require(
                block["signature"].startswith(expected),
                "Invalid `signature` in `thinking` block: it is bound to a different conversation.",
            )
