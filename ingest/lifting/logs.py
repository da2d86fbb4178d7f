"""What a lifting log says as a whole: when it was made, the days that it lists, and its counts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from healthqa.domain.text import printable
from healthqa.domain.training import Outcome, Session, Set
from healthqa.domain.window import Window
from ingest.export_file import ExportFile

MAX_ENTRIES = 200
LONGEST_NOTE = 4000
LONGEST_SESSION = timedelta(hours=6)  # Beyond it, somebody forgot to press Finish.
# A longer silence may be a wiped phone or an old file, rather than a break from training.
LONGEST_LISTED_GAP = timedelta(30)

_DAY_IN_NAME = re.compile(r"(?<!\d)20\d\d(-?)\d\d\1\d\d(?=\d{6}(?!\d)|(?!\d))")


def note_text(text: str) -> str:
    return text and printable(text[:LONGEST_NOTE]).strip()


def exported_at(file: ExportFile, latest: datetime) -> datetime:
    """No log says when it was made, yet that is what shows the rest days after its `latest` moment.

    So it is the day in the file's name or, failing that, the day on which the file was saved.
    """
    day = _day_in_name(file)
    if (saved := saved_at(file)) and saved - latest <= LONGEST_LISTED_GAP:
        day = saved.date()
    if day is None:
        return latest
    # Under a minute past midnight: of two files of one day, the one that reaches further is newer.
    return max(latest, datetime.combine(day, time(), file.zone) + _tie_break(latest))


def saved_at(file: ExportFile) -> datetime | None:
    """None if its name has a date, which is better evidence."""
    seconds = int(file.path.stat().st_mtime)
    return None if _day_in_name(file) else datetime.fromtimestamp(seconds, file.zone)


def _tie_break(latest: datetime) -> timedelta:
    return timedelta(microseconds=latest.timestamp() // 60)


def _day_in_name(file: ExportFile) -> date | None:
    if found := _DAY_IN_NAME.search(file.path.name):
        with suppress(ValueError):
            return date.fromisoformat(found[0])
    return None


def listed_windows(sessions: Sequence[Session], through: date | None) -> tuple[Window, ...]:
    """The days from the first session to `through`, without long gaps between sessions."""
    if through is None or not sessions:
        return ()
    windows: list[Window] = []
    for day in sorted({through, *(session.day for session in sessions)}):
        joins = windows and day - windows[-1].end <= LONGEST_LISTED_GAP
        windows.append(Window(windows.pop().start if joins else day, day))
    return tuple(windows)


def count_sets(sessions: Iterable[Session]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for session in sessions:
        counts["workouts"] += bool(session.entries)
        for entry in session.entries:
            counts.update(map(_noun, entry.sets))
            counts["warm-ups"] += len(entry.warmups)
    return counts


def _noun(counted: Set) -> str:
    if counted.outcome is Outcome.DONE and not (counted.reps or counted.left_reps):
        return "sets without reps"
    return f"{counted.outcome} sets"
