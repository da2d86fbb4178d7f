"""The words of a clause or a figure's description, reduced so that they can be compared."""

import re
from functools import lru_cache

from healthqa.ask.citing.numbers import FIGURE

# A term, then the other words for it.
_SAME = """
sleep: slept asleep sleeping
wake: woke
bedtime: bed
eat: ate eaten eating intake food consumed diet
calorie: kcal energy cal
burn: burned burnt expenditure tdee maintenance spend metabolism
balance: deficit surplus
watch: wearable apple
weight: weigh weighed weighing bodyweight
carb: carbohydrate
fiber: fibre
target: goal aim aiming
baseline: usual normal norm
run: ran running
cycle: cycling ride rode bike biking
swim: swam
train: workout session trained exercised
lift: gym lifted
alcohol: drank drink drinking
data: logged log recorded record tracked covered measured wore worn judged reading answer answered
met: hit meet reach reached passed pass topped cleared exceeded managed
under: miss missed short low below
fail: failure
over: high above
1rm: e1rm
streak: row consecutive straight
duration: time long length
distance: far mileage
heart: pulse
respiratory: breathing
peak: maximum max
quadriceps: quad
shoulders: delt
chest: pec
plan: would need should try
previous: yesterday
remaining: left away
longest: best
latest: current recent
swing: stray fluctuate
spread: gap
"""
_PHRASES = {
    r"heart[- ]rate variability": "hrv",
    r"\brhr\b": "resting heart",
    r"\bhr\b|heart[- ]rate": "heart",
    r"body mass index": "bmi",
    r"(?:one|1)[- ]rep[- ]max\w*|estimated max\w*": "1rm",
    r"\bohp\b": "overhead press",
    r"vo[2₂] ?max": "vo2",
    r"saturdays? and sundays?": "weekend",
    r"monday to friday|during the week\b|midweek": "weekday",
    r"\b(?:rest|off)[- ]days?|days? off": "without training",
    r"bottom of(?: the range)?|lower (?:\w+ )?(?:limit|bound)": "lowerend",
    r"top of(?: the range)?|upper (?:\w+ )?(?:limit|bound)": "upperend",
    r"days in the period|\bth(?:e|is|at) (?:same |whole )?period\b(?! length| that start)": "days",
    r"before (?:noon|11:00)|breakfast": "morning",
    r"11:00 to 17:00|lunch\w*|midday|afternoon": "midday",
    r"from 17:00|17:00 to 21:00|dinner\w*": "evening",
    r"(?:from|after) 21:00|late (?:evening|night)": "late",
    r"usual swing|normal(?:ly)? (?=swing|stray|land)": "swing ",
    r"of the sessions that record it|with data on what is tested": "",
    r"(?:highest|peak|max(?:imum)?) heart\b": "highest peak heart",
    r"weeknights?": "weekday",
    r"\bperiod (?=days|nights)|(?:on|during) your period": "menstrual phase ",
    r"(?:when|days) resting": "without training",
    r"\bdays ago\b": "ago",
    r"\bat (?=(?:0[4-9]|1[01]):)": "morning ",
    r"\bat (?=(?:1[7-9]|2\d):)": "evening ",
    r"weigh(?:ed|s)? in\b": "data weight",
    r"overnight": "sleep",
    r"(?:daily|nightly) (?:average|mean)": "dailymean",
    r"\b(?:lifting )?volume": "volume load times reps",
    r"wake time": "wake",
    r"\bin bed\b": "inbed",
    r"\bon average\b|\bso far\b": "",
    r"weigh-ins?|\bweighed\b|morning['’]s weight": "weighin weight",
    r"of all time|all-time": "ever",
    r"per body ?weight|relative to (?:your )?(?:body ?)?weight": "relative",
    r"of (?:your )?body ?weight": "",
    r"get there|arriv\w+": "goal",
    r"\bon[- ]target": "met target",
    r"\b(bench|squat|deadlift|press)t?ed\b": r"\1 trained",
    r"\brested\b|days without(?= ;|$)": "without training",
    r"\baim(?:ing)? (?:for|at)": "plan target",
    r"^\W*eat\b": "plan eat",
    r"\bto (?:lose|gain|maintain)\b": "plan",
    r"\ball days|\bwhole\b|across all|every day": "overall",
    r"\bto go\b": "remaining",
    r"running estimate": "rolling",
    r"\bover (?=th\w+ (?!(?:\w+ ){0,2}(?:target|goal|baseline|usual|limit|range)))": "",
    r"\bover (?=\d+ (?:to|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))": "",
    r"\bdays (?:that |when )?you(?= \w+\W*$)": "any",
    r"other than": "not",
    r"\bon (?:the )?(?:other|remaining)|\bthe rest\b|otherwise": "other",
    r"≥|>=?|at least|more than|longer than": " over ",
    r"≤|<=?|at most|less than|fewer than|shorter than": " under ",
    r"(?<=\d)(?:,(?=\d{3})|:(?=\d\d))": "",
}
# In "you beat your target with {a}", {a} is not the target. In "under a target of {a}" it is.
_TARGET_AS_OBJECT = re.compile(
    r"\b((?:hit|me[e]?ts?|reach\w*|miss\w*|beat|exceed\w*|below|above|under|over|short of"
    r"|near|on|off"
    r"|within|close to|towards?) (?:[\w'’%]+ ){0,3}?)(?:target|goal|baseline|usual)s?\b"
    rf"(?! ?(?:range |weight )?(?:of |{FIGURE}))",
    re.IGNORECASE,
)
_NEGATED = re.compile(
    r"(?:\b(?:not|no|non|never|without|except|outside|excluding)|n['’]t)[ -]"
    r"(?:(?:a|the|your|on|in|of) )*"
)
_FILLER_WORDS = """
a an the of in on at to by for from with and or as is are was were be it its s that this these those
your you my i day daily night per each when where than all amount value number could done
estimated too set last their
"""
_FILLER = frozenset(_FILLER_WORDS.split())


def _stem(word: str) -> str:
    stem = re.sub(r"(?<=\w{3})(?:ings?|ed|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w{3})e$|(?<=(\w))\1$", "", stem)


_TERMS = {
    _stem(word): _stem(term)
    for term, words in (line.split(":") for line in _SAME.strip().splitlines())
    for word in words.split()
}


@lru_cache(maxsize=8192)
def terms(text: str) -> frozenset[str]:
    """A negated word is a term of its own: "without training" gives "!train"."""
    text = text.lower().replace("_", " ")
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    found = set()
    for negated, word in re.findall(r"(!?)([^\W_]+)", _NEGATED.sub(" !", text.replace("!", ""))):
        stem = _stem(word)
        if word not in _FILLER and stem not in _FILLER:
            found.add(negated + _TERMS.get(stem, stem))
            found |= {"not"} if negated else set()
    return frozenset(found)


def without_targets_as_objects(text: str) -> str:
    return _TARGET_AS_OBJECT.sub(r"\1", text)
