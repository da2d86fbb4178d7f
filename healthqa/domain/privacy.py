"""Takes private topics out of the data, so that nothing built on it can give them away."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from healthqa.domain.categories import topic_of_metric
from healthqa.domain.health_records import Topic
from healthqa.domain.plan import Note, NoteKind
from healthqa.domain.pregnancy import breastfeeding, pregnancies
from healthqa.domain.stored import Stored
from healthqa.domain.tags import tag_name

_NOTE_TOPICS = {NoteKind.PREGNANCY: Topic.PREGNANCY, NoteKind.BREASTFEEDING: Topic.PREGNANCY}
_ABOUT_ANYTHING = (NoteKind.ILLNESS, NoteKind.OTHER)


def withholding(stored: Stored, topics: Collection[Topic]) -> Stored:
    """The data as if those topics had never been recorded, but for the days of no intake advice."""
    hidden = {*topics, Topic.UNRECOGNISED} if topics else set()

    def is_shared(name: str) -> bool:
        return topic_of_metric(name) not in hidden

    def as_shared(note: Note) -> Note:
        """Its text may name a drug and its dose. Its days stay, to explain a change."""
        is_private = note.kind is NoteKind.MEDICATION and Topic.MEDICATION in topics
        is_private |= note.kind in _ABOUT_ANYTHING and not is_shared(tag_name(note.text))
        return replace(note, text="") if is_private else note

    return replace(
        stored,
        metrics={name: metric for name, metric in stored.metrics.items() if is_shared(name)},
        records=cache(lambda: [each for each in stored.records() if each.topic not in hidden]),
        notes=[as_shared(n) for n in stored.notes if _NOTE_TOPICS.get(n.kind) not in topics],
        needs_export=frozenset(filter(is_shared, stored.needs_export)),
        withheld=frozenset(topics),
        no_intake_advice=cache(
            lambda: [
                *pregnancies(stored.records(), stored.notes),
                *breastfeeding(stored.records(), stored.notes),
            ]
        ),
    )
