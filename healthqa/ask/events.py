"""What happens while a question is being answered."""

from dataclasses import dataclass

from healthqa.ask.models import Turn


@dataclass(frozen=True, slots=True)
class Waiting:
    """Nothing new. It gives a server the chance to notice that its reader has left."""


@dataclass(frozen=True, slots=True)
class Draft:
    """All the text so far. It is unchecked, and is withdrawn unless `Answered` follows."""

    text: str


@dataclass(frozen=True, slots=True)
class Looking:
    """A tool is running."""

    title: str


@dataclass(frozen=True, slots=True)
class Answered:
    turn: Turn


Event = Waiting | Draft | Looking | Answered
