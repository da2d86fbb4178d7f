"""The check over a conversation: an answer may cite anything that came before it."""

from collections.abc import Iterable, Iterator

from healthqa.ask.calls import load_calls
from healthqa.ask.checking.check import Checked, check
from healthqa.ask.checking.figures import Figure, citable
from healthqa.ask.models import Turn


def checked_turns(turns: Iterable[Turn], first: int = 0) -> Iterator[tuple[Turn, list[Checked]]]:
    """Checks the turns from position `first` on."""
    known: list[Figure] = []
    for turn in turns:
        known = citable(turn.question, turn.day, load_calls(turn.calls)) + known
        if turn.position >= first:
            yield turn, check(turn.answer, turn.question, turn.day, known)


def checked_turn(turn: Turn) -> list[Checked]:
    so_far = turn.conversation.turns.filter(position__lte=turn.position).defer("sent")
    return next(checked_turns(so_far, turn.position))[1]
