"""Text from a file, the person or a model, made safe to store and to print."""

import re

# Control characters but tab and newline, marks that reverse the reading order, lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)
