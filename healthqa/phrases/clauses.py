"""Splits a condition into clauses, with its comparisons written as signs."""

import operator
import re

from healthqa.domain.catalog import CATALOG
from healthqa.phrases.errors import PhraseError

MAX_CLAUSES = 6
OPERATORS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
COMPARISON = re.compile(rf"([^<>=!]+)({'|'.join(OPERATORS)})([^<>=!]+)")
NEGATED = re.compile(r"(?:(?:I )?(?:did |was )?not|no|without) (.+)", re.I)
_BETWEEN = re.compile(r"(.+?) between (\S+)( \S+)? (?:&|to) (\S+)( \S+)?", re.I)
_WITHIN = re.compile(r"(.+?) within (.+?) of (.+)", re.I)
_OFF_BY = re.compile(
    r"(?:([<>]=?) ?)?(\d[\d.,]* ?(?:[a-z%]+|standard deviations?)?) ([<>]) (?:my |the )?"
    r"(average|mean|usual|median|target|goal)",
    re.I,
)
_CHAINED = re.compile(r"([^<>=]+?) ?<(=?) ?([^<>=]+?) ?(<=?) ?([^<>=]+)")
_SIGNS = {
    **dict.fromkeys(("over", "above", "more than", "greater than", "longer than", "after"), ">"),
    **dict.fromkeys(("under", "below", "less than", "fewer than", "shorter than", "before"), "<"),
    "at least": ">=",
    "at most": "<=",
}
_SIGN_IN_WORDS = re.compile(
    rf"(?<!\S)({'|'.join(_SIGNS)})"
    r"(?= (?:my |the )?(?:\d|p\d|average|mean|usual|median|target|goal|midnight|noon))",
    re.I,
)
_AMOUNT_FIRST = re.compile(r"^ ?(?:after |with )?([<>]=?) (.+?) of (.+?) ?$", re.I)
_NAMES_WITH_AND = {each.label: name for name, each in CATALOG.items() if " and " in each.label}


def split_clauses(where: str) -> list[str]:
    """The parts that must all hold."""
    where = " ".join(where.replace("≥", ">=").replace("≤", "<=").split())
    where = _SIGN_IN_WORDS.sub(lambda found: _SIGNS[found[1].lower()], where)
    for label, name in _NAMES_WITH_AND.items():
        where = re.sub(label, name, where, flags=re.I)
    where = re.sub(r"(?i) (?:is|was|were) (?=[<>=]|between |within |in )", " ", where)
    where = _OFF_BY.sub(_as_shifted, where)
    where = re.sub(r"(?i)(between \S+(?: \S+)??) and ", r"\1 & ", where)
    clauses = [
        _AMOUNT_FIRST.sub(r"\3 \1 \2", part).strip()  # As in "after under 6 hours of sleep".
        for part in re.split(r"(?i)(?<!\S)and(?!\S)", where)
    ]
    if len(clauses) + where.lower().count(" or ") > MAX_CLAUSES:
        raise PhraseError(f"Give at most {MAX_CLAUSES} conditions.")
    return clauses


def _as_shifted(found: re.Match[str]) -> str:
    """ "More than 500 over target" is "> target + 500", and "500 over" includes 500."""
    more, amount, sign, base = found.groups()
    is_in_a_name = re.search(r"(?i)(\w|zone |omega )$", found.string[: found.start()])
    if more in ("<", "<=") or (is_in_a_name and not more) or "rm" in amount.lower():
        return found[0]
    return f"{sign}{'' if more == '>' else '='} {base} {'+' if sign == '>' else '-'} {amount}"


def ends_of_range(clause: str) -> list[str]:
    """The two comparisons that "between", "within" or "5 < x < 8" stands for."""
    if found := _BETWEEN.fullmatch(clause):
        name, low, low_unit, high, unit = found.groups("")
        return [f"{name} >= {low}{low_unit or unit}", f"{name} <= {high}{unit}"]
    if found := _CHAINED.fullmatch(clause):
        return [f"{found[3]} >{found[2]} {found[1]}", f"{found[3]} {found[4]} {found[5]}"]
    if found := _WITHIN.fullmatch(clause):
        return [f"{found[1]} >= {found[3]} - {found[2]}", f"{found[1]} <= {found[3]} + {found[2]}"]
    return []
