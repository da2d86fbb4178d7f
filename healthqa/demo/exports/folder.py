"""All of a person's exports, under the names that their apps give them."""

from pathlib import Path

from healthqa.demo.exports.apple.archive import write_apple_export
from healthqa.demo.exports.liftosaur import write_liftosaur_json
from healthqa.demo.exports.macrofactor import write_granular_workbook, write_quick_workbook
from healthqa.demo.person import Person
from healthqa.domain.sources import Source


def write_exports(person: Person, folder: Path) -> list[Path]:
    made_at = person.exported_at
    writers = [
        (Source.APPLE_HEALTH, write_apple_export, "export.zip"),
        (Source.LIFTOSAUR, write_liftosaur_json, f"liftosaur-{made_at:%Y%m%d}.json"),
        # Only the granular workbook has goals and flags, and only the Quick one has foods.
        (Source.MACROFACTOR, write_granular_workbook, f"MacroFactor-{made_at:%Y%m%d%H%M}00.xlsx"),
        (Source.MACROFACTOR, write_quick_workbook, f"MacroFactor-{made_at:%Y%m%d%H%M}20.xlsx"),
    ]
    return [write(person, folder / name) for s, write, name in writers if person.traits.uses(s)]
