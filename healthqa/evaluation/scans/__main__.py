"""Prints docs/methods/scans.md's table: python -m healthqa.evaluation.scans [--tables FOLDER]"""

from argparse import ArgumentParser
from pathlib import Path

from healthqa.domain.errors import HealthqaError
from healthqa.evaluation.scans.study import FIRST_REPORTING_SEED, PEOPLE, report


def main() -> None:
    parser = ArgumentParser(description="Measures the scans' error rates.")
    parser.add_argument("--people", type=int, default=PEOPLE, help="simulated people")
    parser.add_argument("--tables", type=Path, metavar="FOLDER", help="real people's days, as CSV")
    parser.add_argument("--tuning", action="store_true", help="leave the held-out people alone")
    given = parser.parse_args()
    first = 0 if given.tuning else FIRST_REPORTING_SEED
    try:
        print("\n".join(report(range(first, first + given.people), given.tables, given.tuning)))
    except HealthqaError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
