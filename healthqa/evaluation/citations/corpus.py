"""Model-written answers, each with the look-ups that its writer saw."""

import json
import lzma
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from healthqa.ask.calls import Call, dump_calls, load_calls


class WrittenAnswer(NamedTuple):
    name: str
    today: date
    question: str
    written: str
    calls: list[Call]


def read_corpus(folder: Path) -> list[WrittenAnswer]:
    calls = json.loads(lzma.decompress((folder / "calls.json.xz").read_bytes()))
    return [
        WrittenAnswer(
            each["name"],
            date.fromisoformat(each["today"]),
            each["question"],
            each["written"],
            load_calls(calls[each["name"]]),
        )
        for each in json.loads((folder / "answers.json").read_text(encoding="utf-8"))
    ]


def write_corpus(folder: Path, answers: Iterable[WrittenAnswer]) -> None:
    """The answers stay readable. The look-ups are many times their size, and are compressed."""
    rows = [each._asdict() for each in answers]
    calls = {row["name"]: dump_calls(row.pop("calls")) for row in rows}
    folder.mkdir(parents=True, exist_ok=True)
    text = json.dumps(rows, indent=1, ensure_ascii=False, default=str)
    (folder / "answers.json").write_text(f"{text}\n", encoding="utf-8")
    (folder / "calls.json.xz").write_bytes(lzma.compress(json.dumps(calls).encode()))
