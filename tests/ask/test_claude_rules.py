"""The stand-in for the API proves something only if it refuses what the API refuses."""

import pytest

from tests.support import claude_rules
from tests.support.claude_server import THOUGHT, text

QUESTION = {"role": "user", "content": "Why?"}
CALL = {"type": "tool_use", "id": "toolu_1", "name": "get_today", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "toolu_1", "content": "{}"}
BASE = {"model": "claude-sonnet-5-6", "max_tokens": 100, "system": "Answer."}
SIGNED = {**THOUGHT, "signature": claude_rules.signature(BASE, [text("Why?")], "")}


def messages(reply=(SIGNED, CALL), then=(RESULT,), question=QUESTION):
    later = [{"role": "assistant", "content": reply}, {"role": "user", "content": then}]
    return [question, *later]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"max_tokens": None}, "required"),
        ({"temperature": 0}, "Extra inputs"),
        ({"thinking": {"type": "disabled"}}, "adaptive"),
        ({"tool_choice": {"type": "any"}}, "Forced"),
        ({"tools": [{"name": "get today", "input_schema": {"type": "object"}}]}, "tool name"),
        ({"system": "Answer today."}, "bound to a different conversation"),
        ({"messages": messages(question={**QUESTION, "content": "How?"})}, "bound to a different"),
        ({"messages": messages()[1:]}, "first message"),
        ({"messages": messages()[:2]}, "Prefill"),
        ({"messages": messages(then=[text("And?")])}, "needs one tool_result"),
        ({"messages": messages(reply=[text("So.")])}, "needs one tool_result"),
        ({"messages": messages(then=[text("And?"), RESULT])}, "before any text"),
        ({"messages": messages(reply=[text(""), CALL])}, "non-empty"),
    ],
)
def test_one_fault_makes_a_good_request_bad(change, reason):
    good = {**BASE, "messages": messages()}
    claude_rules.check(good)

    with pytest.raises(claude_rules.InvalidRequestError, match=reason):
        claude_rules.check(good | change)
