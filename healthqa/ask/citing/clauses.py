"""The words that a reader would apply to each figure in an answer, nearest first.

In "On Monday, protein was {a} and carbs {b}", {b} has its own clause ("carbs"), then the rest of
its sentence, then what came before it, and last the question. In a table it has its row's label
and its column's heading. Other rows and other items of a list say nothing about it.
"""

import re
from collections.abc import Iterator
from datetime import date
from enum import IntEnum
from itertools import chain, pairwise, repeat, takewhile
from typing import Literal, NamedTuple

from healthqa.ask.citing.days import mentions
from healthqa.ask.citing.numbers import FIGURE

SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\be\.g)[.!?][*_”\"]*\s+")
_LIST_ITEM = re.compile(r"(\s*)(?:[-*+]|\d\d?[.)])\s")
_TABLE_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*")
_COMPARING = r"than|against|versus|vs|compared (?:to|with)|unlike|instead|rather"
_CONTRASTING = r"but|while(?! \w+ing| asleep)|whereas|though|although|however|yet"
_BEYOND = r"below|above|under|short of"
# "{a} in the {30} days before" is one clause, in which the second figure dates the first.
_COUNTED_PERIOD = re.compile(
    rf"(?<=the )(?:(?:previous|prior) {FIGURE}|{FIGURE}(?= \w+ (?:before|after|since)))"
)
# "Saturdays and Sundays" is one thing, and so is "more than" a limit.
_JOINED_WORDS = re.compile(
    r"(?<=ing )and(?= \w+ing)|(?<=days )and(?= \w+days)|(?<=scale )and(?= food| log)"
    r"|(?<=[a-z] )than(?= \d)"
)
_OF_A_COUNT = re.compile(
    rf"(?:out )?of \D*{FIGURE}.* (?:days|nights|sets|sessions|runs|readings)\b"
)
_CLAUSE_START = re.compile(
    rf"(?:[,;:](?!\d)|[()—]|\s[-–]\s|\b(?:and|so(?! far)|which|because|{_COMPARING}"
    rf"|{_CONTRASTING})\b)"
)
DIASTOLIC = re.compile(r"(?:/ ?|over )diastolic")
# Where one clause holds two figures, the first of these that is between them divides it.
_DIVIDERS = [
    re.compile(r"\b(?:up|down) from\b"),
    DIASTOLIC,
    re.compile(r"(?:(?<=below )|(?<=above )|(?<=under )|(?<=short of ))(?=\w)"),
    re.compile(r"\bfrom\b"),
    re.compile(r"\b(?:to(?! go)|out of)\b|[→/×–]"),
    re.compile(r"\b(?:is|was) (?:up|down)\b|\bof (?:a|the|your) [\w -]+ of $"),
    re.compile(r"\b(?:with|at|by)\b(?!.*\b(?:with|at|by)\b)"),
    re.compile(r"\b(?:of|on|in|over|across|for|after)\b(?!.*\b(?:of|on|in|over|across|for)\b)"),
    re.compile(r"$"),
]


class Reach(IntEnum):
    OWN = 0  # The figure's clause or cell.
    LABEL = 1  # Words that only introduce it: "On Monday,", a row's label, a column's heading.
    SENTENCE = 2
    LATER = 3  # The rest of the sentence.
    HEADING = 4  # What introduces its list or table.
    EARLIER = 5
    QUESTION = 6


class Scope(NamedTuple):
    text: str
    reach: Reach


class Context(NamedTuple):
    before: str  # In the figure's own clause.
    after: str
    comparison: str  # What follows it, as in "than last week".
    scopes: list[Scope]
    end: Literal["first", "second", None] = None  # Of a pair, as in "from {a} to {b}".
    in_table: bool = False
    is_numerator: bool = False  # As {a} is in "{a} of {b} days".

    def within(self, reach: Reach) -> list[str]:
        return [scope.text for scope in self.scopes if scope.reach <= reach]


def contexts(answer: str, question: str, today: date) -> Iterator[Context]:
    """One for each FIGURE in the answer, in order."""
    asked = _scopes(_clauses(question, today), Reach.QUESTION)
    prose: list[str] = []  # Nearest first, like `parents`.
    lead_in: list[str] = []
    parents: list[tuple[int, list[str]]] = []
    headings: list[str] = []
    lines = re.sub(r"[*_`]{2,}|(?<=\S)[*_`]|[*_`](?=\S)", "", answer).split("\n")
    for line, next_line in zip(lines, [*lines[1:], ""], strict=True):
        item = _LIST_ITEM.match(line)
        if line.strip():
            depth = len(item[1]) if item else len(line) - len(line.lstrip())
            parents = [parent for parent in parents if parent[0] < depth]
        above = [clause for _, clauses in parents for clause in clauses] + lead_in
        outer = _scopes(above, Reach.HEADING) + _scopes(prose, Reach.EARLIER) + asked
        if "|" in line and (headings or _TABLE_RULE.fullmatch(next_line)):
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            yield from _in_row(cells, headings, outer, today)
            headings = headings or [cell.replace(FIGURE, "") for cell in cells]
            continue
        headings, line = [], line[item.end() :] if item else line
        yield from _in_prose(line, [], outer, today)
        said = [each for part in _sentences(line) for each in _clauses(part, today)][::-1]
        if item:
            parents.insert(0, (len(item[1]), said))
        elif said:
            prose = said + prose
            introduces = line.rstrip().endswith(":") or not re.search(r"[.!?]\W*$", line)
            lead_in = _clauses(_sentences(line)[-1], today)[::-1] if introduces else []


def _scopes(clauses: list[str], reach: Reach) -> list[Scope]:
    """ "Unlike Monday" and "than last week" say what the figures near them are not."""
    return [Scope(each, reach) for each in clauses if not _starts_with(_COMPARING, each)]


def _in_row(
    cells: list[str], headings: list[str], outer: list[Scope], today: date
) -> Iterator[Context]:
    """A cell's labels are its column's heading and the cells of words to its left."""
    row = ""
    for heading, cell in zip(chain(headings, repeat("")), cells, strict=False):
        for context in _in_prose(cell, [f"{row}; {heading}"], outer, today):
            yield context._replace(in_table=True)
        if not re.search(rf"{FIGURE}(?!\d)", cell):
            row += f" {heading.strip()} {cell.strip()}".replace(FIGURE, "")


def _in_prose(text: str, labels: list[str], outer: list[Scope], today: date) -> Iterator[Context]:
    for sentence in _sentences(text):
        clauses = _clauses(sentence, today)
        for index, clause in enumerate(clauses):
            for mark in re.finditer(FIGURE, clause):
                before, after = clause[: mark.start()], clause[mark.end() :]
                following = "".join(clauses[index + 1 : index + 2])
                compares = _starts_with(_COMPARING, following) or re.search(
                    f"(?:{_BEYOND}) $", after
                )
                comparison = following if compares else ""
                scopes = _in_sentence(clauses, index, labels) + outer
                end = _end_of_pair(clauses, index)
                is_numerator = after == " " and bool(_OF_A_COUNT.match(following))
                yield Context(before, after, comparison, scopes, end, is_numerator=is_numerator)
        has_label = len(clauses) > 1 and clauses[1].startswith(":") and FIGURE not in clauses[0]
        first = _scopes(clauses[:1], Reach.HEADING if has_label else Reach.EARLIER)
        outer = _scopes(clauses[:0:-1], Reach.EARLIER) + first + outer


def _end_of_pair(clauses: list[str], index: int) -> Literal["first", "second", None]:
    if _are_a_pair(*clauses[index : index + 2]):
        return "first"
    return "second" if index and _are_a_pair(*clauses[index - 1 : index + 1]) else None


def _are_a_pair(first: str, second: str = "") -> bool:
    joint = "and" if "between" in first else "to|–"
    return first.rstrip().endswith(FIGURE) and bool(re.match(rf"(?:{joint}) ?{FIGURE}", second))


def _in_sentence(clauses: list[str], index: int, labels: list[str]) -> list[Scope]:
    own, before, after = clauses[index], clauses[:index][::-1], clauses[index + 1 :]
    scopes = [Scope(own, Reach.OWN)]
    if after and DIASTOLIC.match(after[0]):  # What follows "120/80" is said of both.
        tail, *after = after
        scopes.append(Scope(tail.partition(FIGURE)[2], Reach.LABEL))
    if after and after[0].startswith(("(", ", on ", ", in ", ", from ")) and FIGURE not in after[0]:
        scopes.append(Scope(after[0], Reach.LABEL))
    elif after and (shared := re.match(rf"(?:at|for) {FIGURE}(?: reps)?( on .*)", after[0])):
        scopes.append(Scope(shared[1], Reach.LABEL))  # "{a} at {b} on Monday" dates both.
    elif after and own.endswith(f"{FIGURE} ") and _OF_A_COUNT.match(after[0]):
        # "{a} of {b} sets fell short" is said of {a}, though "{b} nights with data" is not.
        scopes.append(
            Scope(re.sub(r"with data|logged|(?<!were )recorded", "", after[0]), Reach.LABEL)
        )
    if before and (_end_of_pair(clauses, index) == "second" or DIASTOLIC.match(own)):
        own, *before = before  # It shares the first's introduction.
        scopes.append(Scope(own.replace("systolic", ""), Reach.LABEL))
    introduces = True
    for clause, following in zip(before, [own, *before], strict=False):
        has_a_figure = re.search(rf"{FIGURE}(?!\d)", clause)  # The count in "last 7 days" is none.
        introduces = introduces and not has_a_figure and not _starts_anew(following)
        if FIGURE in clause or not _starts_with(_COMPARING, clause):
            scopes.append(Scope(clause, Reach.LABEL if introduces else Reach.SENTENCE))
    scopes += [Scope(label, Reach.LABEL) for label in labels]
    scopes.sort(key=lambda scope: scope.reach)
    continuing = takewhile(
        lambda each: not _starts_with(f"{_COMPARING}|{_CONTRASTING}|(?:up |down )?from", each),
        after,
    )
    return scopes + [Scope(clause, Reach.LATER) for clause in continuing]


def is_contrast(clause: str) -> bool:
    return _starts_with(_CONTRASTING, clause)


def _starts_anew(clause: str) -> bool:
    return _starts_with(f";|and|so(?! far)|because|{_COMPARING}|{_CONTRASTING}", clause)


def _starts_with(words: str, clause: str) -> bool:
    return bool(re.match(rf"[\s,()]*(?:{words})(?!\w)", clause, re.IGNORECASE))


def _sentences(text: str) -> list[str]:
    return SENTENCE_END.split(text)


def _clauses(sentence: str, today: date) -> list[str]:
    """Each starts with the word or mark that divides it from the last. A date is never divided."""
    masked = _COUNTED_PERIOD.sub(lambda match: "#" * len(match[0]), sentence)
    for start, end, *_ in mentions(sentence, today):
        masked = masked[:start] + "#" * (end - start) + masked[end:]
    masked = _JOINED_WORDS.sub(lambda match: "#" * len(match[0]), masked)
    cuts = {match.start() for match in _CLAUSE_START.finditer(masked)}
    marks = [match.start() for match in re.finditer(FIGURE, masked)]
    for first, second in pairwise(marks):
        if not any(first < cut < second for cut in cuts):
            found = (divider.search(masked[:second], first + 1) for divider in _DIVIDERS)
            cuts.add(next(filter(None, found)).start())
    clauses, rest = [], ""
    for start, end in pairwise(sorted({0, *cuts, len(sentence)})):
        rest += sentence[start:end]
        if re.search(rf"\w|{FIGURE}", _CLAUSE_START.sub("", rest)):  # More than ", and".
            clauses.append(rest)
            rest = ""
    return clauses
