"""The check over a conversation: an answer may cite anything that came before it."""

from collections.abc import Iterable, Iterator
from datetime import date

from healthqa.ask.calls import Call, load_calls
from healthqa.ask.checking import figures
from healthqa.ask.checking.check import Checked, check
from healthqa.ask.checking.figures import Figure, Place
from healthqa.ask.models import Turn


def citable(question: str, today: date, calls: Iterable[Call]) -> list[Figure]:
    """Arguments and errors are left out: the model could have made those numbers up."""
    found = list(figures.in_text(question, Place("Your question")))
    found += figures.in_text(today.isoformat(), Place("Today's date"))
    for call in calls:
        if not call.is_error:
            found += figures.in_result(call.data, Place(call.title))
    return found


def checked_turns(turns: Iterable[Turn], first: int = 0) -> Iterator[tuple[Turn, list[Checked]]]:
    """Checks the turns from position `first` on."""
    known: list[Figure] = []
    for turn in turns:
        known = citable(turn.question, turn.day, load_calls(turn.calls)) + known
        if turn.position >= first:
            yield turn, check(turn.answer, known)


def checked_turn(turn: Turn) -> list[Checked]:
    so_far = turn.conversation.turns.filter(position__lte=turn.position).defer("sent")
    return next(checked_turns(so_far, turn.position))[1]
