"""What recorded a sample, and which recorder is believed first."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Reduction
from ingest.apple_health.samples import Metrics, Samples

_MODEL = re.compile(r"hardware:((?:Watch|iPhone)\d{1,3},\d{1,3})")
_WATCH = re.compile(r"\bwatch(\b|\d)", re.IGNORECASE | re.ASCII)
_PHONE = re.compile(r"iphone", re.IGNORECASE)


class Recorder(IntEnum):
    """In the Health app's default order of priority."""

    PERSON = 0
    WATCH = 1
    PHONE = 2
    APP = 3


class Origin(NamedTuple):
    """Sorts by priority."""

    recorder: Recorder
    name: str
    model: str  # "Watch7,2"
    version: str  # Tells two devices of one name apart, where the model cannot.

    @classmethod
    def of(cls, name: str, hardware: str, version: str = "", typed: bool = False) -> "Origin":
        model = found[1] if (found := _MODEL.search(hardware)) else ""
        recorder = Recorder.PERSON if typed else _recorder(hardware or name)
        return cls(recorder, name, model, "" if model else version)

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


def rank_origins(metrics: Metrics, origins: Sequence[Origin]) -> list[Origin]:
    """Renumbers the samples' origins in order of priority, and returns them in that order."""
    pulses = _watch_pulses(metrics, origins)
    # A watch leaves its device off some records, and the person may have called it anything.
    watches = {origins[index].name for index in np.bincount(pulses.origins).nonzero()[0].tolist()}
    known = [
        each._replace(recorder=Recorder.WATCH)
        if each.recorder is Recorder.APP and each.name in watches
        else each
        for each in origins
    ]
    ranked = sorted(set(known))
    places = {origin: place for place, origin in enumerate(ranked)}
    ranks = np.array([places[origin] for origin in known])
    for samples in metrics.values():
        samples.origins[:] = ranks[samples.origins]
    return ranked


def name_the_watches(metrics: Metrics, origins: Sequence[Origin]) -> None:
    """Gives a watch's readings that name no model to the watch that last took the pulse."""
    pulses = _watch_pulses(metrics, origins)
    if not pulses.size:
        return
    order = pulses.starts.argsort(kind="stable")
    times, wearing = pulses.starts[order], pulses.origins[order]
    unnamed = np.array([each.recorder is Recorder.WATCH and not each.model for each in origins])
    for metric, samples in metrics.items():
        if metric.reduction is Reduction.MEAN:
            own = unnamed[samples.origins]
            last = times.searchsorted(samples.ends[own], "right") - 1
            samples.origins[own] = wearing[last.clip(min=0)]


def _watch_pulses(metrics: Metrics, origins: Sequence[Origin]) -> Samples:
    pulses = metrics.get(CATALOG["heart_rate"], Samples.none())
    is_watch = np.array([origin.model.startswith("Watch") for origin in origins], bool)
    return pulses.take(is_watch[pulses.origins])
