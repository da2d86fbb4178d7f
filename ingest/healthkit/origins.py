"""The device or app that recorded a sample, and which is believed first."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ingest.batch import recorder_id

_MODEL = re.compile(r"hardware:((?:Watch|iPhone)\d{1,3},\d{1,3})")
_WATCH = re.compile(r"\bwatch(\b|\d)", re.IGNORECASE | re.ASCII)
_PHONE = re.compile(r"iphone", re.IGNORECASE)
# Health Auto Export gives a typed value only this name as its source.
_HEALTH_APP = {
    "health",
    "santé",
    "salud",
    "salute",
    "saúde",
    "gezondheid",
    "hälsa",
    "ヘルスケア",
    "健康",
}


class Recorder(IntEnum):
    """In the Health app's default order of priority."""

    PERSON = 0
    WATCH = 1
    PHONE = 2
    APP = 3


class SampleOrigin(NamedTuple):
    """Sorts by priority."""

    recorder: Recorder
    name: str
    model: str  # "Watch7,2"
    version: str  # Tells two devices of one name apart, where the model cannot.

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, name: str, hardware: str, version: str = "", typed: bool = False) -> "SampleOrigin":
        model = found[1] if (found := _MODEL.search(hardware)) else ""
        recorder = Recorder.PERSON if typed else _recorder(hardware or name)
        return cls(recorder, name, model, "" if model else version)

    @property
    def recorder_id(self) -> str:
        """Empty for what was typed in: the Health app has the same name on every phone."""
        is_typed = self.recorder is Recorder.PERSON or self.name.casefold() in _HEALTH_APP
        return "" if is_typed else recorder_id(self.name)

    @property
    def is_liftosaur(self) -> bool:
        return self.name.lower().startswith("liftosaur")

    @property
    def invents_energy(self) -> bool:
        """Liftosaur's phone app writes 6 kcal a minute. Its watch app measures."""
        on_watch = self.recorder is Recorder.WATCH or "watch" in self.name.lower()
        return self.is_liftosaur and not on_watch


def _recorder(description: str) -> Recorder:
    if _WATCH.search(description):
        return Recorder.WATCH
    return Recorder.PHONE if _PHONE.search(description) else Recorder.APP
