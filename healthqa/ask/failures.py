"""Why a request failed, in a sentence that the person can act on."""

import anthropic

from healthqa.ask.provider import Provider
from healthqa.domain.errors import HealthqaError

TOO_LONG = "This conversation is too long for the model; start a new one."


class NoAnswerError(HealthqaError):
    """The model was reached, and ended without an answer."""


class StaleThinkingError(HealthqaError):
    """The API no longer accepts the thinking blocks that it once signed."""


def broke_off(provider: Provider) -> HealthqaError:
    return HealthqaError(f"The answer from {provider.name} broke off; try again.")


def unreachable(provider: Provider) -> HealthqaError:
    check = "that it is running" if provider.on_this_computer else "the connection"
    return HealthqaError(f"There was no answer from {provider.name}; check {check} and try again.")


def refusal(error: anthropic.APIStatusError, provider: Provider) -> HealthqaError:
    said = error.api_message or ""
    if provider.key:
        said = said.replace(provider.key, "(the key)")
    if error.status_code == 400 and "bound to a different conversation" in said:
        return StaleThinkingError("The model cannot continue this conversation; start a new one.")
    sentence = _sentence(error.status_code, str(error.type), said, provider)
    return HealthqaError(sentence[0].upper() + sentence[1:])


def _sentence(status: int, kind: str, said: str, provider: Provider) -> str:
    # An error inside a stream has the status 200, so its kind counts as much as its status.
    name, model = provider.name, provider.model
    if status == 401 or kind == "authentication_error":
        return f"{name} did not accept the API key; replace it in Settings or ANTHROPIC_API_KEY."
    if status == 402 or kind == "billing_error" or "credit balance" in said:
        return "The API account is out of credit; add some in the Anthropic Console and try again."
    if status == 403:
        return f"The API key may not use {model}; choose another model or key in Settings."
    if status == 404:
        return f"{name} has no model called {model}; change it in Settings or HEALTHQA_MODEL."
    if status == 413 or kind == "exceed_context_size_error" or "prompt is too long" in said:
        return TOO_LONG
    if status == 429 or kind == "rate_limit_error":
        return "The API account has reached its rate limit; wait a minute and try again."
    if status == 529 or kind == "overloaded_error":
        return f"{name} is overloaded; try again in a minute."
    if status >= 500 or status == 200:
        return f"{name} had a fault of its own; try again in a minute."
    return f"{name} refused the request ({said[:300].rstrip('.') or status}); try a new question."
