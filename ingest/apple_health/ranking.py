"""Works out which samples came from a watch, and numbers their origins by priority."""

from collections.abc import Sequence

import numpy as np

from healthqa.domain.catalog import CATALOG
from healthqa.domain.metrics import Reduction
from ingest.apple_health.samples import Metrics, Samples
from ingest.healthkit.origins import Recorder, SampleOrigin


def rank_origins(metrics: Metrics, origins: Sequence[SampleOrigin]) -> list[SampleOrigin]:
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
    ranks = np.array([places[origin] for origin in known], np.int32)
    for samples in metrics.values():
        samples.origins[:] = ranks.take(samples.origins)
    return ranked


def name_the_watches(metrics: Metrics, origins: Sequence[SampleOrigin]) -> None:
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


def _watch_pulses(metrics: Metrics, origins: Sequence[SampleOrigin]) -> Samples:
    pulses = metrics.get(CATALOG["heart_rate"], Samples.none())
    is_watch = np.array([origin.model.startswith("Watch") for origin in origins], bool)
    return pulses.take(is_watch[pulses.origins])
