"""Every imported Liftosaur file, whole. They are merged when read, so their order cannot matter."""

from collections.abc import Sequence
from functools import cache

import msgspec
from xxhash import xxh3_128_hexdigest

from healthqa.domain.lifting_log import LiftingLog, LogFormat
from healthqa.domain.training import Program, Session
from healthqa.domain.window import Window
from healthqa.store.coverage import Runs, from_runs, to_runs
from healthqa.store.models import Import, LiftingPart
from healthqa.store.sql import copy_rows


class Manifest(msgspec.Struct):
    """A log with its sessions and programs replaced by the ids of their parts."""

    format: LogFormat
    sessions: Runs
    programs: Runs
    deleted_ids: tuple[int, ...]
    lists_all_of: tuple[Window, ...]


def store(log: LiftingLog, added_by: Import) -> str:
    """Adds the parts that are new, and returns the manifest."""

    def runs_of(parts: Sequence[Session | Program]) -> Runs:
        contents = [msgspec.json.encode(part) for part in parts]
        digests = [xxh3_128_hexdigest(content) for content in contents]
        known, new = _ids(), dict(zip(digests, contents, strict=True))
        copy_rows(
            f"{LiftingPart._meta.db_table} (added_by_id, digest, content)",
            "int8 text text",
            ((added_by.pk, key, text.decode()) for key, text in new.items() if key not in known),
        )
        ids = _ids()
        return to_runs(ids[digest] for digest in digests)

    manifest = Manifest(
        log.format, runs_of(log.sessions), runs_of(log.programs), log.deleted_ids, log.lists_all_of
    )
    return msgspec.json.encode(manifest).decode()


def _ids() -> dict[str, int]:
    return dict(LiftingPart.objects.values_list("digest", "pk"))


def logs() -> list[LiftingLog]:
    """Earliest made first. A file read twice counts as it was last read."""
    imports = Import.objects.exclude(lifting="").order_by("made_at", "digest", "pk")
    readings = dict(imports.values_list("digest", "lifting"))
    manifests = [msgspec.json.decode(text, type=Manifest) for text in readings.values()]
    contents = dict(LiftingPart.objects.values_list("pk", "content"))
    session = cache(lambda pk: msgspec.json.decode(contents[pk], type=Session))
    program = cache(lambda pk: msgspec.json.decode(contents[pk], type=Program))
    return [
        LiftingLog(
            manifest.format,
            tuple(map(session, from_runs(manifest.sessions))),
            manifest.deleted_ids,
            tuple(map(program, from_runs(manifest.programs))),
            manifest.lists_all_of,
        )
        for manifest, following in zip(manifests, [*manifests[1:], None], strict=False)
        if not (following and _repeats(following, manifest))
    ]


def _repeats(later: Manifest, earlier: Manifest) -> bool:
    """Whether the earlier log adds nothing, as with most of a year of daily syncs."""
    return (
        later.format is earlier.format
        and later.programs == earlier.programs
        and {*later.deleted_ids} >= {*earlier.deleted_ids}
        and _within(earlier.sessions, later.sessions)
        and all(
            any(window.overlap(wider) == window for wider in later.lists_all_of)
            for window in earlier.lists_all_of
        )
    )


def _within(runs: Runs, wider: Runs) -> bool:
    return {*from_runs(runs)} <= {*from_runs(wider)}
