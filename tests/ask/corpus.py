"""Measures the number check on model-written answers over simulated people's tool results.

`python -m tests.ask.corpus` prints the figures. Every number in an answer is true as written, and
each is then altered in turn. Never tune the check on `held_out`: move it into `tuning`, and
write a new one.
"""

import json
import random
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from healthqa.ask.calls import Call
from healthqa.ask.checking.check import check
from healthqa.ask.checking.figures import citable

_FOLDER = Path(__file__).with_name("answers")
# Its own simple idea of a number, so that one which the check overlooks counts as a miss.
_NUMBER = re.compile(r"(?<![A-Za-z\d.,])(?!^\d\. )\d+(?:,\d{3})*(?:\.\d+)?(?!RM|\d)", re.MULTILINE)


class Answer(NamedTuple):
    topic: str
    question: str
    text: str


class Topic(NamedTuple):
    today: date
    calls: list


class Tally(NamedTuple):
    marked: list
    unmarked: list

    @property
    def share_marked(self):
        return len(self.marked) / (len(self.marked) + len(self.unmarked))

    def __str__(self):
        total = len(self.marked) + len(self.unmarked)
        return f"{len(self.marked)} of {total} marked ({self.share_marked:.1%})"


def answers(part):
    pieces = re.split(r"^=== (\w+) \| (.*)\n", (_FOLDER / f"{part}.txt").read_text(), flags=re.M)
    return [Answer(*pieces[at : at + 3]) for at in range(1, len(pieces), 3)]


def topics(part):
    """By topic, the day it was asked on and the calls made."""
    found = {}
    for each in map(json.loads, (_FOLDER / f"{part}.jsonl").read_text().splitlines()):
        topic = found.setdefault(each["topic"], Topic(date.fromisoformat(each["today"]), []))
        topic.calls.append(Call(each["tool"], each["arguments"], json.dumps(each["result"])))
    return found


def altered(number, rng, by):
    """Off by a share in the range `by`, written the same way; a year moves by one."""
    if re.fullmatch(r"20\d\d", number):
        return str(int(number) + rng.choice((-1, 1)))
    value, decimals = float(number.replace(",", "")), len(number.partition(".")[2])
    zeros = 0 if decimals or value < 100 else min(2, len(number) - len(number.rstrip("0")))
    step = 10.0 ** (zeros - decimals)
    change = max(1, round(value * rng.uniform(*by) / step)) * step
    value += change if value <= change else rng.choice((-change, change))
    return f"{value:{',' if ',' in number else ''}.{decimals}f}".zfill(
        len(number) * (number[0] == "0")
    )


def measure(part, by=(0.05, 0.30), others=0):
    """The true numbers, then the altered. `others` adds the results of unrelated questions."""
    rng, known = random.Random(0), topics(part)
    true, false = Tally([], []), Tally([], [])
    for topic, question, text in answers(part):
        today = known[topic].today
        same_person = [name for name in known if name != topic and known[name].today == today]
        asked = [topic, *rng.sample(same_person, others)]
        figures = citable(question, today, [call for each in asked for call in known[each].calls])
        checked = check(text, question, today, figures)
        for spelled in (each for each in checked if not re.search(r"\d", each.text)):
            _count(true, checked, text, spelled.start)
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            wrong = text[:start] + altered(number[0], rng, by) + text[end:]
            _count(true, checked, text, start)
            _count(false, check(wrong, question, today, figures), wrong, start)
    return true, false


def _count(tally, checked, text, at):
    is_marked = any(each.start <= at < each.end and not each.figure for each in checked)
    (tally.marked if is_marked else tally.unmarked).append(f"{text[:at][-30:]}»{text[at:][:30]}")


if __name__ == "__main__":
    for part in ("tuning", "held_out"):
        true, false = measure(part)
        print(f"{part}, {len(answers(part))} answers\n  true: {true}\n  off by 5 to 30%: {false}")
        print(f"  off by 1 to 5%: {measure(part, by=(0.01, 0.05))[1]}")
        print(f"  off by 5 to 30%, after four other questions: {measure(part, others=4)[1]}")
