"""Whether the words around a figure say which way it went. It is printed without a sign."""

import re
from datetime import date

from healthqa.ask.citing.clauses import Context, Reach, is_contrast
from healthqa.ask.citing.days import mentions
from healthqa.ask.citing.numbers import FIGURE
from healthqa.ask.citing.terms import terms
from signals.measures.figures import (
    GAIN_OR_LOSS,
    LEFT_OR_OVER,
    SURPLUS_OR_DEFICIT,
    Direction,
    Figure,
    Statistic,
)

_OVER = r"over(?= ?$|[.!]| (?:\w+ ){0,2}(?:target|goal|budget|baseline|usual)| it\b)"
_MORE = rf"higher|more|above|{_OVER}|longer|later|heavier|extra|further|greater|bigger|larger"
_LESS = r"lower|less|fewer|below|under|short|shorter|earlier|lighter|smaller|shortfall"
_UP = (
    r"(?<!ended )(?<!made )(?<!adds )up(?! to| until)|ris(?:e|es|en|ing)|rose|increas\w+"
    r"|climb\w*|gain\w*|put(?:ting)? on|exceed\w*|overstat\w+|overcount\w*|overestimat\w+"
)
_DOWN = (
    r"down|f[ae]ll(?:s|en|ing)?|drop\w*|decreas\w+|declin\w+|los(?:e|es|t|ing|s)|shed"
    r"|dipp\w+|miss\w*"
)
_SIGN = rf"(?<![\w{FIGURE}]){{}}(?={FIGURE})"


def _either(positive: str, negative: str) -> re.Pattern[str]:
    plus, minus = _SIGN.format(r"\+"), _SIGN.format("[-−]")
    return re.compile(rf"(\b(?:{positive})(?!\w)|{plus})|(\b(?:{negative})(?!\w)|{minus})", re.I)


_ANY_CHANGE = _either(f"{_MORE}|{_UP}", f"{_LESS}|{_DOWN}")
# "More" and "less" will not do for these: it depends on whether eating or burning comes first.
_BALANCE = _either("surplus(?:es)?", "deficits?")
_ALLOWANCE = _either(
    r"left|leav\w+|remain\w*|to go|needs?|short|under|below", rf"{_OVER}|above|exceed\w*"
)
_POSITIVE = {
    *(Direction.GAIN, Direction.SURPLUS, Direction.RISE),
    *(Direction.HIGHER, Direction.LATER, Direction.LEFT),
}
_NEGATION = re.compile(
    r"\b(?:not|no|never|neither|nor|hardly|stopped|without|instead|rather|far from)\b|n['’]t\b",
    re.I,
)
_HEDGE = r"(?:(?:about|around|roughly|only|just|some|another|an average of) |~)?"
_CALLED_A_CHANGE = re.compile(
    rf"\b(?:lost|los(?:e|ing)|gain(?:ed|ing)?|up|down|rose|fell|dropped|by|leav(?:es|ing)"
    r"|(?:deficit|surplus|loss|(?<!elevation )gain|drop|rise|difference|change|gap) (?:of|is"
    rf"|was)) {_HEDGE}{FIGURE}"
    rf"|{FIGURE}(?: of \w+| (?!is|was|sits|stays)\w+)?(?: (?:a|per) \w+)?"
    r" (?!(?:earlier|later) (?:on|in|that|this|today))"
    rf"(?:{_MORE}|{_LESS}|slower|faster|left|to go|deficit|surplus|loss|gain)(?!\w)",
    re.IGNORECASE,
)
_LABELLED_A_CHANGE = re.compile(
    r"\b(?:left|remaining|change|difference|gap|loss|lost|(?<!elevation )gain|deficit|surplus)"
    r"(?: today)?\s*(?:;|$)",
    re.IGNORECASE,
)
# These place an amount, and do not make it a difference: "under {a}", "{a} is above the range".
_OF_A_LEVEL = re.compile(
    rf"\b(?:(?:more|less) than|over|under|above|below|up to|short of) (?:the |your )?{FIGURE}"
    rf"|{FIGURE} (?:is|was) (?:above|below|under|over)\b"
)
_REFERENCES = terms("target baseline trend")


def direction_words(figure: Figure, context: Context, today: date) -> list[str]:
    if figure.direction is None and figure.against and not figure.value:
        return [] if is_called_a_change(context) else [f"difference from {figure.against}"]
    if figure.direction is None:
        is_misread = _is_a_level(figure) and is_called_a_change(context)
        return [f"{figure.subject} itself"] if is_misread else []
    is_said = said_direction(figure, context) == (figure.direction in _POSITIVE)
    if is_said and not _is_against_something_else(figure, context, today):
        return []
    return [direction_phrase(figure)]


def direction_phrase(figure: Figure) -> str:
    direction = str(figure.direction)
    if figure.direction in LEFT_OR_OVER:
        return "left" if figure.direction is Direction.LEFT else f"over {figure.against}".strip()
    if direction.endswith("er"):
        return f"{direction} than {figure.against}" if figure.against else direction
    return f"a {direction}"


def said_direction(figure: Figure, context: Context) -> bool | str | None:
    """True for up and False for down; "unclear" for both or a negation; None for nothing said."""
    words = _ANY_CHANGE
    if figure.direction in SURPLUS_OR_DEFICIT:
        words = _BALANCE
    elif figure.direction in LEFT_OR_OVER:
        words = _ALLOWANCE
    # "Your deficit is {a}. The watch says {b}" carries on, but "higher" is said of one figure.
    carries = figure.direction in (*SURPLUS_OR_DEFICIT, *GAIN_OR_LOSS)
    # In "Lower days helped: calories averaged {a}", the clause has a subject of its own.
    stands_alone = not context.in_table and terms(context.before) & terms(figure.subject)
    for text, reach in context.scopes:
        if reach > (Reach.EARLIER if carries else Reach.OWN if stands_alone else Reach.LABEL):
            break
        if reach is Reach.LATER:
            continue
        if figure.unit.startswith("min/"):  # A slower pace is a higher one.
            text = re.sub(r"faster|quicker|sped", "lower", re.sub(r"slow\w+", "higher", text))
        ways = {bool(match[1]) for match in words.finditer(_OF_A_LEVEL.sub(FIGURE, text))}
        if ways:
            return "unclear" if len(ways) > 1 or _NEGATION.search(text) else ways.pop()
        if is_contrast(text) or _NEGATION.search(text):
            break
    return None


def _is_against_something_else(figure: Figure, context: Context, today: date) -> bool:
    """As in "weekdays are {weekends minus weekdays} higher", which is the wrong way round."""
    if not figure.against:
        return False
    against = terms(figure.against) - terms(" ; ".join((figure.subject, *figure.qualifiers)))
    ahead = re.sub(r"than \w+", "", " ".join([context.before, *context.within(Reach.LABEL)[1:]]))
    is_reversed = against & terms(ahead) and not context.in_table and " by " not in context.before
    compared_with = f"{context.after} {context.comparison}"
    periods = [each.window for each in mentions(context.comparison, today) if each.window]
    own = [each.window for each in mentions(figure.against, today) if each.window]
    is_other_period = "previous" not in figure.against and any(
        not any(each.overlap(period) for each in own) for period in periods
    )
    other_reference = terms(compared_with) & _REFERENCES - terms(figure.against)
    return bool(is_reversed or is_other_period or other_reference)


def _is_a_level(figure: Figure) -> bool:
    """Neither a spread, a count, nor a change of zero, which has no direction."""
    if figure.statistic in (Statistic.SD, Statistic.COUNT, Statistic.SHARE):
        return False
    if "swing" in figure.subject or (figure.subject.endswith("rate") and not figure.metric):
        return False
    return bool(figure.value) or figure.statistic is not Statistic.VALUE


def is_called_a_change(context: Context) -> bool:
    labels = context.within(Reach.LABEL)[1:]
    is_labelled = any(map(_LABELLED_A_CHANGE.search, labels)) and not context.before.strip(" :")
    return is_labelled or bool(_CALLED_A_CHANGE.search(f"{context.before}{FIGURE}{context.after}"))
