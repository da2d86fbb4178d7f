"""Where sessions fall in their programs, and which day comes next."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from healthqa.domain.lifting_log import LiftingLog
from healthqa.domain.training import Program, Session


def day_name(session: Session, in_program: Sequence[str]) -> str:
    """For a program of one week, text gives only the day's number."""
    if session.day_name or not session.day_number or not session.program:
        return session.day_name
    number = session.day_number
    return in_program[number - 1] if number <= len(in_program) else f"Day {number}"


def current_program(logs: Sequence[LiftingLog], sessions: Sequence[Session]) -> Program | None:
    """`sessions` are oldest first."""
    for log in reversed(logs):
        for program in log.programs:
            if program.current:
                return _up_to_date(program, log, sessions)
    return None


def _up_to_date(program: Program, log: LiftingLog, sessions: Sequence[Session]) -> Program:
    """The next day that an export names is right only until another session is done."""
    last = next((each for each in reversed(sessions) if each.program == program.name), None)
    if last is None:
        return program
    outdated = not any(each.day >= last.day for each in log.sessions)
    if program.next_day is not None and not outdated:
        return program
    number = _number(last, program)
    next_day = number % len(program.days) if number else None
    return replace(program, next_day=next_day, outdated=outdated)


def _number(session: Session, program: Program) -> int | None:
    if session.day_number:
        return session.day_number if session.day_number <= len(program.days) else None
    if session.week and session.day_in_week:
        lengths = [len(list(days)) for _, days in groupby(day.week for day in program.days)]
        if session.week <= len(lengths) and session.day_in_week <= lengths[session.week - 1]:
            return sum(lengths[: session.week - 1]) + session.day_in_week
    return None
