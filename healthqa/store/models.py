"""The tables. JSON is kept as text, because jsonb refuses the NUL that a note can hold."""

import uuid
from enum import StrEnum

from django.db import models

from healthqa.domain.health_records import PRIVATE_TOPICS, Topic
from healthqa.domain.profile import Profile, Sex
from healthqa.domain.units import Units


class State(models.Model):
    """One row, read at the start of every read."""

    revision = models.UUIDField(default=uuid.uuid4)  # New whenever any answer could change.
    generation = models.UUIDField(default=uuid.uuid4)  # New after an erase, restore or upgrade.
    stream_versions = models.TextField(default="{}")  # See `stream_changes.py`.
    aggregate_stale = models.BooleanField(default=False)
    next_statement_id = models.BigIntegerField(default=0)

    class Meta:
        db_table = "state"


class Preferences(models.Model):
    """One row."""

    time_zone = models.TextField()
    mass_unit = models.TextField(default="kg")
    distance_unit = models.TextField(default="km")
    glucose_unit = models.TextField(default="")  # Empty until chosen, or shown by an export.
    height_cm = models.FloatField(null=True)
    confirmed = models.BooleanField(default=False)  # The person has seen and kept these.
    watched_folder = models.TextField(default="")
    lifting_unit = models.TextField(default="")  # For a log that states none. Empty until asked.
    born = models.DateField(null=True)
    sex = models.TextField(default="")
    diet_advice_off = models.BooleanField(default=False)
    shared_topics = models.TextField(default="")  # The private topics that models may see.
    # The metrics that pages lead with, as a JSON list of names.
    pinned = models.TextField(default="[]")

    class Meta:
        db_table = "preferences"

    @property
    def profile(self) -> Profile:
        return Profile(self.born, Sex(self.sex) if self.sex else None)

    @property
    def withheld_topics(self) -> frozenset[Topic]:
        return frozenset(each for each in PRIVATE_TOPICS if each not in self.shared_topics.split())

    @property
    def units(self) -> Units:
        return Units(
            "lb" if self.mass_unit == "lb" else "kg",
            "mi" if self.distance_unit == "mi" else "km",
            "mmol/L" if self.glucose_unit == "mmol/L" else "mg/dL",
        )


class ImportStatus(StrEnum):
    HELD = "held"
    ACCEPTED = "accepted"
    # The person's choices about a file that was held.
    TAKEN_WHOLE = "taken_whole"
    ONLY_NEW_DAYS = "only_new_days"
    FROM_0_1 = "from_0_1"


class _Accepted(models.Manager["Import"]):
    def get_queryset(self) -> models.QuerySet["Import"]:
        return super().get_queryset().exclude(status=ImportStatus.HELD)


class Import(models.Model):
    source = models.TextField()
    status = models.TextField(default=ImportStatus.HELD.value)
    digest = models.TextField(db_index=True)
    size = models.BigIntegerField(default=0)  # Its statements and sets. A cut copy has fewer.
    arrived_at = models.DateTimeField()
    sequence = models.BigIntegerField(default=0)  # The order of arrival, whatever the clock said.
    time_zone = models.TextField()
    dates = models.TextField(default="")  # `FileDates`.
    claims = models.TextField()  # `Claims`.
    owner = models.TextField(default="")  # A copy of `Claims.owner`, to look up quickly.
    lifting = models.TextField(default="")  # A manifest of LiftingParts.
    summary = models.TextField(default="")
    # Its `Dating`, which other imports can change.
    made_at = models.DateTimeField(db_index=True)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)

    objects = models.Manager()
    accepted = _Accepted()

    class Meta:
        db_table = "imports"


class _Statement(models.Model):
    """Something that one or more imports said about a day. Only its two flags ever change."""

    id = models.BigIntegerField()  # Unique across both tables.
    source = models.TextField(db_collation="C")
    day = models.DateField()
    believed = models.BooleanField()
    finished = models.BooleanField()

    class Meta:
        abstract = True


class Observation(_Statement):
    """A metric's value. It is null only where 0.1 stored a removal."""

    pk = models.CompositePrimaryKey("metric", "day", "id")
    metric = models.TextField(db_collation="C")
    value = models.FloatField(null=True)
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    samples = models.BigIntegerField(null=True)
    device = models.TextField(db_collation="C")
    recorder = models.TextField(db_collation="C")

    class Meta:
        db_table = "observations"


class StoredMetric(models.Model):
    """What a name in `Observation.metric` stands for."""

    stream = models.TextField()
    name = models.TextField()
    unit = models.TextField()
    reduction = models.TextField()

    class Meta:
        db_table = "metrics"


class DayRecord(_Statement):
    """A workout, a health record, or a day's foods, targets, goals or pushed buckets."""

    pk = models.CompositePrimaryKey("stream", "day", "id")
    stream = models.TextField(db_collation="C")
    part = models.TextField(db_collation="C")  # Its time, in a stream that has several a day.
    items = models.TextField(null=True)  # noqa: DJ001 (a JSON list; null as in `Observation`)

    class Meta:
        db_table = "day_records"


class LiftingPart(models.Model):
    """One version of a session or program, stored once however many exports repeat it."""

    digest = models.TextField(unique=True)
    content = models.TextField()

    class Meta:
        db_table = "lifting_parts"


class OwnGoal(models.Model):
    since = models.DateField(unique=True)
    phase = models.TextField()
    weight_kg = models.FloatField(null=True)
    weekly_rate_pct = models.FloatField(null=True)

    class Meta:
        db_table = "goals"


class OwnTarget(models.Model):
    since = models.DateField()
    metric = models.TextField()
    value = models.FloatField()
    until = models.DateField(null=True)  # Its last day, once the person has ended it.

    class Meta:
        db_table = "targets"
        constraints = [models.UniqueConstraint("since", "metric", name="one_target_a_day")]


class OwnNote(models.Model):
    first_day = models.DateField()
    last_day = models.DateField(null=True)  # Null while it goes on.
    kind = models.TextField()
    text = models.TextField()

    class Meta:
        db_table = "notes"


class OwnRecord(models.Model):
    """A blood pressure, weight or lab result that the person typed, as a `HealthRecord`."""

    name = models.TextField()
    topic = models.TextField()
    day = models.DateField()
    at = models.TimeField(null=True)
    value = models.FloatField(null=True)
    diastolic = models.FloatField(null=True)
    unit = models.TextField()
    word = models.TextField()
    title = models.TextField()
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)

    class Meta:
        db_table = "own_records"


class OwnTag(models.Model):
    name = models.TextField(unique=True)
    label = models.TextField()
    retired = models.BooleanField(default=False)

    class Meta:
        db_table = "tags"


class TagAnswer(models.Model):
    pk = models.CompositePrimaryKey("tag", "day")
    tag = models.TextField()  # An `OwnTag.name`.
    day = models.DateField()
    yes = models.BooleanField()

    class Meta:
        db_table = "tag_answers"


class FoodRuling(models.Model):
    day = models.DateField(primary_key=True)
    whole = models.BooleanField()

    class Meta:
        db_table = "food_rulings"


class ActivityName(models.Model):
    """What the person says that a workout's name means, where healthqa does not know it."""

    name = models.TextField(primary_key=True)
    activity = models.TextField()

    class Meta:
        db_table = "activity_names"


class SetAside(models.Model):
    """An alarm or a question that the person has asked Today to stop showing."""

    topic = models.TextField(primary_key=True)
    since = models.DateField()

    class Meta:
        db_table = "set_aside"


class OwnLift(models.Model):
    """A lift that the person has merged into another, or given muscles."""

    lift = models.TextField(primary_key=True)
    same_as = models.TextField(default="")
    muscles = models.TextField(default="")  # Joined by commas.

    class Meta:
        db_table = "own_lifts"


class TierOverride(models.Model):
    lift = models.TextField(primary_key=True)
    tier = models.TextField()

    class Meta:
        db_table = "tier_overrides"
