"""The apps that data comes from."""

from enum import StrEnum


class Source(StrEnum):
    APPLE_HEALTH = "apple_health"
    AUTO_EXPORT = "health_auto_export"
    LIFTOSAUR = "liftosaur"
    MACROFACTOR = "macrofactor"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Source.APPLE_HEALTH: "Apple Health",
    Source.AUTO_EXPORT: "Health Auto Export",
    Source.LIFTOSAUR: "Liftosaur",
    Source.MACROFACTOR: "MacroFactor",
}
