"""Questions to start from, offered only where there is data to answer them."""

from healthqa.domain.history import History

LIFTING = "lifting"
MOST = 6

_QUESTIONS = {
    "What is my real deficit, and does my watch agree?": {"weight", "active_energy"},
    "Did I hit protein last week?": {"protein"},
    "Are any of my lifts stalling?": {LIFTING},
    "How did I sleep this month against last?": {"sleep"},
    "Do weekends undo my week?": {"calories"},
    "Is my resting heart rate really up?": {"resting_hr"},
    "What is my weight really doing?": {"weight"},
    "What did I lift last time, and what is next?": {LIFTING},
    "On how many days did I pass 10,000 steps this year?": {"steps"},
    "What is my VO2 max doing?": {"vo2_max"},
}


def suggestions(history: History) -> list[str]:
    stored = {name for needs in _QUESTIONS.values() for name in needs if _has(history, name)}
    return [question for question, needs in _QUESTIONS.items() if needs <= stored][:MOST]


def _has(history: History, name: str) -> bool:
    return bool(history.sessions() if name == LIFTING else history.series(name))
