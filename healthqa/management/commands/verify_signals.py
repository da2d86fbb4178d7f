"""Replays the signals over the person's history, or over simulated people."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

from healthqa.coach.verification import mornings_of, verify
from healthqa.domain.errors import HealthqaError
from healthqa.domain.text import printable
from healthqa.management.base import HealthqaCommand
from healthqa.management.parallel_replay import replay_on_two_cores
from healthqa.store.reading import reading
from signals.registry import SIGNALS
from signals.verdict import Signal

PEOPLE, MOST_PEOPLE = 200, 10_000


class Command(HealthqaCommand):
    help = "Replays the real signal functions over every day of history."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="SIGNAL", help="all, unless named")
        parser.add_argument("--signal", action="append", help="the same as naming one")
        parser.add_argument("--start", metavar="DAY", help="the first morning, as 2026-03-01")
        parser.add_argument("--end", metavar="DAY", help="the last morning")
        parser.add_argument(
            "--every-day",
            action="store_true",
            help="remove later days and ask again on every morning, not on a sample (slow)",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument(
            "--cohort", action="store_true", help="measure error rates on simulated people"
        )
        parser.add_argument("--people", type=int, help=f"how many, with --cohort (else {PEOPLE})")
        parser.add_argument(
            "--tables", type=Path, metavar="FOLDER", help="measure alarm rates on real people"
        )

    def run(self, now: datetime, **options: Any) -> None:
        if options["tables"]:
            return self._tables(options["tables"], options["json"])
        signals = _signals_named([*options["names"], *(options["signal"] or ())])
        start, end = _day(options["start"]), _day(options["end"])
        if options["cohort"] and (start or end):
            raise HealthqaError("The cohort has its own dates: leave out --start and --end.")
        people = options["people"]
        if options["cohort"]:
            return self._cohort(signals, PEOPLE if people is None else people, options["json"])
        if people is not None:
            raise HealthqaError("--people counts simulated people: use it with --cohort.")
        with reading(now) as read:
            mornings = mornings_of(read.history, start, end)
            found = verify(
                read.stored,
                read.today,
                signals,
                mornings,
                every_day=options["every_day"],
                replay_with=partial(replay_on_two_cores, now),
            )
        return self._report(
            found.as_data() if options["json"] else None, found.lines(), found.faults
        )

    def _cohort(self, signals: Sequence[Signal], people: int, as_json: bool) -> None:
        from healthqa.evaluation.cohort import report, study

        if not 1 <= people <= MOST_PEOPLE:
            raise HealthqaError(f"Give --people a number from 1 to {MOST_PEOPLE:,}.")
        self.stderr.write(f"Replaying {people} simulated people…", style_func=str)
        found = report.summarise(study.run_study(study.reporting_seeds(people), signals))
        self._report(found if as_json else None, report.lines(found), found["failures"])

    def _tables(self, folder: Path, as_json: bool) -> None:
        from healthqa.evaluation import wearables

        rows = wearables.study_tables(folder)
        self._report(rows if as_json else None, wearables.lines(rows), ())

    def _report(self, data: object, lines: Iterable[str], faults: Sequence[str]) -> None:
        self.stdout.write(json.dumps(data, indent=2) if data else printable("\n".join(lines)))
        if faults:
            raise HealthqaError(f"{'; '.join(faults)}.")


def _signals_named(names: Sequence[str]) -> list[Signal]:
    wanted = dict.fromkeys(name.strip().lower().replace("-", "_") for name in names) or SIGNALS
    for name in wanted:
        if name not in SIGNALS:
            raise HealthqaError(f"There is no signal {name!r}: choose from {', '.join(SIGNALS)}.")
    return [SIGNALS[name] for name in wanted]


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise HealthqaError(f"{text!r} is not a date: write it as 2026-03-01.") from None
