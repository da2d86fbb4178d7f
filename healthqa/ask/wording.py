"""Text from the person or the model, made safe to store and to print."""

import re

from healthqa.domain.errors import HealthqaError

MAX_QUESTION_CHARACTERS = 4000

# Control characters but tab and newline, marks that reverse the reading order, lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def clean_question(typed: str) -> str:
    question = printable(typed).strip()
    if not question:
        raise HealthqaError("The question is empty; type one first.")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise HealthqaError(
            f"The question is over {MAX_QUESTION_CHARACTERS:,} characters long; shorten it."
        )
    return question
