"""Which day of the program comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from healthqa.domain.history import History
from healthqa.domain.training import Program, Session


@dataclass(frozen=True, slots=True)
class NextDay:
    program: str
    name: str
    prescription: str  # Empty where no export held the program's text.
    basis: str
    last_time: Session | None


def next_day(history: History) -> NextDay | None:
    sessions, program = history.sessions(), history.program
    if program and (found := _from_program(program, sessions)):
        return found
    return _from_habit(sessions)


def _from_program(program: Program, sessions: Sequence[Session]) -> NextDay | None:
    if program.next_day is None:
        return None
    day = program.days[program.next_day]
    same = (
        each
        for each in reversed(sessions)
        if each.program == program.name and _without_week(each.day_name) == _without_week(day.name)
    )
    return NextDay(program.name, day.name, day.text, "next in the program", next(same, None))


def _without_week(day_name: str) -> str:
    """Liftosaur puts the week before the day's name in programs of several weeks."""
    return day_name.split(" - ")[-1]


def _from_habit(sessions: Sequence[Session]) -> NextDay | None:
    if not sessions or not sessions[-1].day_name:
        return None
    last = sessions[-1]
    own = [each for each in sessions if each.program == last.program and each.day_name]
    followers = [
        later.day_name
        for earlier, later in pairwise(own)
        if earlier.day_name == last.day_name != later.day_name
    ]
    if not followers:
        return None
    last_time = next(each for each in reversed(own) if each.day_name == followers[-1])
    basis = f"a guess: last time it came after {last.day_name}"
    return NextDay(last.program, followers[-1], "", basis, last_time)
