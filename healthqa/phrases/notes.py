"""The person's notes, by what they call them: "my trip", "ill", "magnesium"."""

from healthqa.domain.history import History
from healthqa.domain.names import exact_matches, name_words
from healthqa.domain.plan import Note, NoteKind
from healthqa.domain.text import clipped
from healthqa.domain.window import Window
from healthqa.phrases.errors import PhraseError

_KINDS: dict[str, tuple[str, ...]] = {
    NoteKind.TRAVEL: ("trip", "travelling", "traveling", "holiday", "vacation", "away"),
    NoteKind.ILLNESS: ("ill", "sick", "sickness", "unwell"),
    NoteKind.DIET_BREAK: (),
    NoteKind.MEDICATION: ("medicine", "meds"),
}
_FILLER = name_words(
    "I was am got a on in to during while of last latest new note day start started starting taking"
)


def kind_named(said: str) -> str | None:
    return next(iter(exact_matches(" ".join(_words(said)), _KINDS)), None)


def notes_named(history: History, said: str) -> list[Note]:
    """Oldest first: those of that kind, or else those whose kind and text hold every word."""
    kind, wanted = kind_named(said), set(_words(said))
    notes = sorted(history.notes(), key=lambda note: note.window)
    return [note for note in notes if note.kind == kind] or [
        note
        for note in notes
        if wanted
        and wanted <= {*name_words(" ".join([note.kind, note.text, *_KINDS.get(note.kind, ())]))}
    ]


def note_window(history: History, said: str) -> Window | None:
    """The latest trip or illness is the one meant. Of different medications, none is assumed."""
    found = notes_named(history, said)
    if not found:
        if kind := kind_named(said):
            raise PhraseError(
                f"There is no {kind} note.", "Ask for its dates, and give start and end."
            )
        return None
    texts = list(dict.fromkeys(clipped(note.text) for note in reversed(found)))
    if found[-1].kind is NoteKind.MEDICATION and len(found) > 1 and not any(texts):
        starts = ", ".join(str(note.window.start) for note in found[-10:])
        raise PhraseError(
            f'"{said}" fits more than one note, from {starts}.', "Ask which, and give its dates."
        )
    if found[-1].kind is NoteKind.MEDICATION and len(texts) > 1:
        raise PhraseError(
            f'"{said}" fits more than one note. Name one of: {"; ".join(texts[:10])}.'
        )
    return found[-1].window


def _words(said: str) -> list[str]:
    return [word for word in name_words(said) if word not in _FILLER]
