import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from healthqa.domain.errors import HealthqaError
from healthqa.domain.text import printable
from healthqa.imports.folders import exports_in
from healthqa.imports.importer import (
    Choice,
    PlainTableError,
    RefusedFileError,
    Summary,
    import_file,
)
from healthqa.management.base import HealthqaCommand
from healthqa.store.locks import refreshing_afterwards, unless_erased
from ingest.export_file import Progress, ignore_progress
from ingest.readers import UnrecognisedFileError


class Command(HealthqaCommand):
    help = "Imports export files, or folders of them, recognising each by its content."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--accept",
            type=Choice,
            choices=list(Choice),
            help="take a file that would be held: all of it, only the days that are new, or"
            " instead of that app's other imports",
        )
        parser.add_argument(
            "--unit",
            choices=["kg", "lb"],
            default="",
            help="the unit of weights in a file that states none; remembered for lifting logs",
        )

    def run(self, now: datetime, **options: Any) -> None:
        self._choice, self._unit = options["accept"], options["unit"]
        with unless_erased(), refreshing_afterwards():
            refusals = [each for path in options["paths"] for each in self._take(path, now)]
        if refusals:
            raise HealthqaError("\n".join(map(str, refusals)))

    def _take(self, path: Path, now: datetime) -> list[HealthqaError]:
        """One bad file does not stop the others."""
        if not path.is_dir():
            return list(filter(None, [self._import(path, now)]))
        found = {each: self._import(each, now, is_handed_over=False) for each in exports_in(path)}
        # Plain tables go last, so that they are judged by the exports beside them.
        outcomes = [
            self._import(each, now) if why and isinstance(why.__cause__, PlainTableError) else why
            for each, why in found.items()
        ]
        faults = [
            each
            for each in outcomes
            if each and not isinstance(each.__cause__, UnrecognisedFileError)
        ]
        if not faults and all(outcomes):
            return [HealthqaError(f"{path}: This folder holds no export that healthqa knows.")]
        if others := sum(map(bool, outcomes)) - len(faults):
            self.stderr.write(printable(f"{path}: Passed over {others:,} other files."), str)
        return faults

    def _import(
        self, path: Path, now: datetime, is_handed_over: bool = True
    ) -> HealthqaError | None:
        try:
            with _progress_bar(printable(path.name)) as progress:
                summary = import_file(
                    path, now, progress, self._choice, is_handed_over, unit=self._unit
                )
        except RefusedFileError as refusal:
            return refusal
        if summary.held:
            return HealthqaError(
                "\n  ".join([f"Held {summary.headline}", *summary.details, _how_to_choose(summary)])
            )
        self.stdout.write(printable("\n  ".join([summary.headline, *summary.details])))
        return None


def _how_to_choose(held: Summary) -> str:
    how = (
        "To take it, import it again with --accept all, or with --accept new for only the days"
        f" that are new. To discard it, run undo {held.import_id}."
    )
    if held.held and held.held.rivals:
        how += (
            f" If this one is yours and what is stored from {held.source.label} is not, use"
            " --accept instead."
        )
    return how


@contextmanager
def _progress_bar(name: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(markup.escape(name), total=1)
        yield lambda share: bar.update(task, completed=share)
