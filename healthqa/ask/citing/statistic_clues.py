"""What the words around a place say for or against an average, a total or an extreme."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache

from healthqa.ask.citing.clauses import Context, Reach
from healthqa.ask.citing.days import fits, mentions
from healthqa.ask.citing.places import Place
from healthqa.ask.citing.weights import CONTRADICTED
from healthqa.domain.catalog import CLOCK
from signals.measures.figures import Figure, Statistic

MEAN, TOTAL, MIN, MAX = Statistic.MEAN, Statistic.TOTAL, Statistic.MIN, Statistic.MAX

_CUES = {
    MEAN: r"averag\w+|avg|(?:the|a|your) mean|^\W*mean|; mean|(?<!\w )daily(?= *$)",
    Statistic.MEDIAN: r"median",
    TOTAL: (
        r"(?<!daily )total\w*(?! sleep| fat| energy)|in all|altogether|sum|add(?:s|ed) up|combined"
        r"|cumulative"
    ),
    MIN: (
        r"lowest|(?:a|the|your|as) low|(?<!at )least|fewest|shortest|smallest|lightest"
        r"|minimum|earliest|fastest|quickest"
    ),
    MAX: (
        r"highest|(?:a|the|your|as) high|(?:the|your) most(?! recent)|most(?= on)|longest"
        r"|biggest|largest|heaviest|(?<!VO2 )(?<!rep )(?<!rep-)(?<!estimated )max(?:imum)?|peak\w*"
        r"|slowest|record|PR|top(?! number)"
    ),
    Statistic.SD: (
        r"standard deviation|SD|give or take|(?:var\w+|swings?|spread"
        r"|moves?) (?:\w+ )?(?:by|of)|variation"
    ),
}
_PATTERNS = {name: re.compile(rf"(?<!\w)(?:{cue})\b", re.I) for name, cue in _CUES.items()}
_PER = re.compile(r"(?: \w+){0,3}? ?(?:(?:a|per|each) |/)(day|night|week|month|session|run)\b")
_RANGE = re.compile(r"\b(?:rang\w+|between|var\w+)\b", re.IGNORECASE)
_TYPICAL = re.compile(r"\b(?:typical|usual|normal)", re.IGNORECASE)
_LOWER_IS_BETTER = re.compile(rf"bpm|min/|^s$|{CLOCK}")


def statistic_clues(figure: Figure, ranks: Set[Statistic], place: Place) -> Iterator[str]:
    """`ranks` says whether the figure is the lowest or the highest of its like in the results."""
    if figure.statistic is Statistic.COUNT and place.role != "plain":
        yield f"{place.role} count"
        return
    is_a_day = figure.days is not None and figure.days.days == 1
    kind = f"{figure.statistic}{' of a day' if is_a_day else ''}"
    said, reach = _nearest_cues(figure, place.context)
    in_its_name = _cues(" ; ".join((figure.subject, *figure.qualifiers)), figure.unit)
    ways = dict.fromkeys(in_its_name, "its name") | dict.fromkeys(ranks, "its rank")
    ways[figure.statistic] = "own"
    per, is_near = said_per(figure, place), reach <= Reach.LABEL
    is_misnamed = figure.statistic not in said and _is_misnamed(figure, said - ways.keys(), place)
    is_no_end = _is_in_a_range(figure, place.context) and not _can_end_a_range(figure, said, ranks)
    if _is_not_per(per, figure) or (is_near and is_misnamed) or is_no_end:
        yield CONTRADICTED
    for cue in said:
        how = ways.get(cue, "other")
        yield f"{how} statistic: {reach.name.lower()}, own too: {figure.statistic in said}"
        yield f"{kind} called {cue} ({how}), near: {is_near}"
    if _TYPICAL.search(" ; ".join(place.context.within(Reach.LABEL))):
        yield f"{kind} called typical"
    if per:
        yield f"{kind} called per {per}"
    if not is_near:
        yield f"{kind}, nothing near"
        if (topic := place.topic) and topic.meaning:
            is_same = topic.meaning.statistic is figure.statistic
            yield f"topic's statistic: {is_same}, {place.distance}"


def _nearest_cues(figure: Figure, context: Context) -> tuple[frozenset[Statistic], Reach]:
    if _is_in_a_range(figure, context):
        return frozenset([MIN if context.end == "first" else MAX]), Reach.OWN
    scopes = ((_cues(text, figure.unit), reach) for text, reach in context.scopes)
    return next((each for each in scopes if each[0]), (frozenset(), Reach.QUESTION))


def _is_in_a_range(figure: Figure, context: Context) -> bool:
    is_a_range = _RANGE.search(" ; ".join(context.within(Reach.LABEL)))
    return bool(context.end and is_a_range and not figure.direction)


def _can_end_a_range(figure: Figure, end: Set[Statistic], ranks: Set[Statistic]) -> bool:
    is_a_limit = re.search(
        r"percentile|of the (?:usual )?range", str((figure.subject, figure.qualifiers))
    )
    return bool(end & {figure.statistic, *ranks} or is_a_limit or figure.end)


def _is_misnamed(figure: Figure, untrue: Set[Statistic], place: Place) -> bool:
    """A dated day's value is also that day's average and total, but is not always the highest."""
    if figure.statistic is not Statistic.VALUE:
        return bool(untrue) and figure.statistic in _CUES
    if not figure.metric or figure.direction or figure.days is None or figure.days.days > 1:
        return False
    near = place.context.within(Reach.LABEL)
    said = (each for text in near for each in mentions(text, place.today))
    if any(fits(each, figure.days, place.today) for each in said):
        untrue = untrue - {MEAN, TOTAL}
    return bool(untrue & _cues(near[0], figure.unit))


def _is_not_per(period: str, figure: Figure) -> bool:
    """As in "{the loss over six weeks} a week"."""
    days = figure.days.days if figure.days else 1
    if not period or days == 1 or figure.statistic is Statistic.COUNT:
        return False
    if period in ("week", "month"):
        return figure.statistic is MEAN or days > (7 if period == "week" else 31)
    is_a_change = figure.statistic is Statistic.VALUE and figure.direction and not figure.against
    return bool(is_a_change) or figure.statistic is TOTAL


def said_per(figure: Figure, place: Place) -> str:
    """The "week" of "{a} a week", where the figure's unit does not say it."""
    per = _PER.match(place.context.after)
    return per[1] if per and not re.search(r"\ba (?:day|week|month)", figure.unit) else ""


@lru_cache(maxsize=4096)
def _cues(text: str, unit: str) -> frozenset[Statistic]:
    said = {name for name, cue in _PATTERNS.items() if cue.search(text)}
    if Statistic.SD in said:  # As in "the standard deviation of your average heart rate".
        return frozenset([Statistic.SD])
    better, worse = (MIN, MAX) if _LOWER_IS_BETTER.search(unit) else (MAX, MIN)
    words = {"best": better, "worst": worse} | ({"latest": MAX} if unit == CLOCK else {})
    return frozenset(
        said | {words[word] for word in words.keys() & re.findall(r"\w+", text.lower())}
    )
