"""Which files in a folder are worth offering to the importers."""

from collections.abc import Sequence
from pathlib import Path

SUFFIXES = (".zip", ".xml", ".json", ".csv", ".tsv", ".txt", ".xlsx")
# Parts of an unzipped Apple export that hold no daily values, in their thousands.
_PASSED_OVER = ("workout-routes", "electrocardiograms", "clinical-records", "__MACOSX")


def may_be_export(path: Path) -> bool:
    # "~$" is a spreadsheet's lock file.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))


def exports_in(folder: Path, patterns: Sequence[str] = ("**/*",)) -> list[Path]:
    return sorted(
        path
        for pattern in patterns
        for path in folder.glob(pattern)
        if may_be_export(path)
        and path.is_file()
        and not any(
            part in _PASSED_OVER or part.startswith(".") for part in path.relative_to(folder).parts
        )
    )
