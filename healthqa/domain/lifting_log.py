"""What one Liftosaur file says."""

from dataclasses import dataclass
from enum import StrEnum

from healthqa.domain.training import Program, Session
from healthqa.domain.window import Window


class LogFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    TEXT = "text"  # Liftohistory, from the API or copied.


@dataclass(frozen=True, slots=True)
class LiftingLog:
    format: LogFormat
    sessions: tuple[Session, ...] = ()
    deleted_ids: tuple[int, ...] = ()
    programs: tuple[Program, ...] = ()
    # Days on which the file claims to list every session; empty for a page or a copied workout.
    lists_all_of: tuple[Window, ...] = ()
