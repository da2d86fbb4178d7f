"""Work sets by session, with their totals and records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from pydantic import Field

from healthqa.domain.history import History
from healthqa.domain.text import clipped
from healthqa.domain.training import Lift, Outcome, Set, Tier
from healthqa.domain.window import Window
from healthqa.phrases.lifts import lift_named, other_versions
from healthqa.tools.arguments.windows import TrainingArguments
from healthqa.tools.results.coverage import training_coverage
from healthqa.tools.results.parts import direction, drop_empty, percent_change, span_of
from healthqa.tools.results.single_sets import matching_sets
from healthqa.tools.results.tables import DAY, LABEL, TEXT, Columns, ResultTable
from healthqa.tools.results.text import NOTE_LENGTH, sets_text
from healthqa.tools.tool import Result, Tool, Words
from signals.measures.figures import Figure, Subject
from signals.measures.lift_metrics import top_loads
from signals.measures.statistics import Grouping, finest_grouping, mean, overall_change
from signals.measures.strength import LiftSeries, Performance, heaviest, performances, strongest
from signals.measures.strength_records import RecordKind, records, rep_maxes
from signals.measures.strength_trend import rpe_a_day
from signals.measures.tables import by_period, number_table, period_rows
from signals.measures.training_days import SessionKind, logged_sessions_a_day

DEFAULT_DAYS = 90
ROWS = 50
GROUP_ROWS = 24
RECORDS_LISTED = 15
_ONE_RM = "estimated 1RM"


class SetArguments(TrainingArguments):
    exercise: Words | None = Field(None, description='As said; one tier: "squat T1"')
    where: Words | None = Field(
        None,
        description='Counts and ranks single sets by reps, load or rpe: "reps between 8 and 12", '
        '"load >= 100 kg and reps >= 5", "reps = max"',
    )


def get_lifting_sets(history: History, given: SetArguments) -> Result:
    lift, tier = lift_named(history, given.exercise) if given.exercise else (None, None)
    window = given.searched(history, DEFAULT_DAYS)
    found = _chosen(history, window, lift, tier)
    if given.last:
        window = given.narrowed(window, sorted({each.day for each in found}))
        found = [each for each in found if each.day in window]
    about = Subject.stored_in("kg", "load", history.units).on(window)
    about = about.of(clipped(lift.name) if lift else None, tier)
    return {
        **drop_empty(exercise=lift and lift.name, tier=tier),
        **drop_empty(other_versions=lift and other_versions(history, lift)),
        "unit": history.units.mass,
        "window": training_coverage(history, window, SessionKind.LOGGED),
        "totals": _totals(found, about),
        **drop_empty(
            matching_sets=given.where and matching_sets(history, found, given.where, about)
        ),
        **(_of_one_lift(found, _chosen(history, None, lift, tier), about) if lift else {}),
        **({} if lift else drop_empty(not_done_by_exercise=_not_done(found, about))),
        **_records(history, window, lift),
        **(_groups(history, found, window, about) if len(found) > ROWS // 2 else {}),
        "sets": _rows(history, found),
    }


def _chosen(
    history: History, window: Window | None, lift: Lift | None, tier: Tier | None
) -> list[Performance]:
    found = performances(history, window)
    if lift is None:
        return found
    return [each for each in found if each.lift.key == lift.key and tier in (None, each.tier)]


def _totals(found: Sequence[Performance], load: Subject) -> Result:
    def sets(which: str, count: int) -> Figure | None:
        return load.counting(f"sets {which}", "sets")(count)

    without_reps = sum(each.without_reps for each in found)
    rpes = [
        done.rpe
        for each in found
        if each.rpe
        for done in each.sets
        if done.rpe and done.outcome is Outcome.DONE
    ]
    days = {each.day for each in found if each.done or each.failed}
    return {
        "days_trained": load.counting("days trained")(len(days)),
        "done": sets("done", sum(each.done for each in found) - without_reps),
        **({"ticked_without_reps": sets("without reps", without_reps)} if without_reps else {}),
        "failed": sets("failed", sum(each.failed for each in found)),
        "skipped": sets("skipped", sum(each.skipped for each in found)),
        "done_short_of_target": sets("short of their reps", sum(each.short for each in found)),
        "volume": load.named("volume").total(sum(each.volume_kg for each in found)),
        "mean_rpe": Subject("RPE", days=load.days)
        .of(*load.qualifiers, "of all sets")
        .mean(fmean(rpes) if rpes else None),
        "reps": load.counting("reps done", "reps")(sum(each.reps for each in found)),
    }


def _not_done(found: list[Performance], load: Subject) -> ResultTable | None:
    """The most skipped first."""
    skipped, failed = Counter[str](), Counter[str]()
    for each in found:
        skipped[each.lift.name] += each.skipped
        failed[each.lift.name] += each.failed
    rows = [
        (name, count, failed[name])
        for name, count in skipped.most_common()
        if count or failed[name]
    ]
    columns: Columns = {
        "exercise": LABEL,
        **{which: load.counting(f"sets {which}", "sets") for which in ("skipped", "failed")},
    }
    return ResultTable(columns, rows[:RECORDS_LISTED], len(rows)) if rows else None


def _of_one_lift(found: list[Performance], ever: list[Performance], load: Subject) -> Result:
    tiers = dict.fromkeys(each.tier for each in found if each.rpe)
    by_tier = [LiftSeries([each for each in found if each.tier is tier]) for tier in tiers]
    return {
        "best": _bests(found, load),
        "best_ever": _bests(ever, load.of("of all time")),
        "heaviest_ever_by_reps": _rep_maxes(ever, load),
        "last_trained": max((each.day for each in ever if each.done or each.failed), default=None),
        **drop_empty(top_load=_load_changes(found, load)),
        "rpe": [_rpe(series, load) for series in by_tier] or "none logged on these days",
    }


def _load_changes(found: list[Performance], load: Subject) -> ResultTable | None:
    """Each tier's heaviest done set on its first day, and on its last."""
    rows = []
    for tier in dict.fromkeys(each.tier for each in found):
        loads = top_loads(LiftSeries([each for each in found if each.tier is tier]))
        if len(loads) > 1:
            about, (first, last) = load.named("heaviest load").of(tier), loads.values[[0, -1]]
            change = about.on(span_of(loads)).change()
            rows.append(
                (
                    *(tier or "none", loads.first_day, about.on(loads.first_day)(first)),
                    *(loads.last_day, about.on(loads.last_day)(last)),
                    *(change(last - first), change.percent(percent_change(last, first))),
                )
            )
    names = ("tier", "first_day", "first", "last_day", "last", "change", "change_pct")
    return ResultTable(dict.fromkeys(names, TEXT), rows) if rows else None


def _rep_maxes(ever: list[Performance], load: Subject) -> Result:
    return {
        f"{reps}_or_more": {
            "day": day,
            "load": load.on(day).of(f"for {reps} or more reps").max(done.load_kg),
        }
        for reps, done, day in rep_maxes(ever)
        if (done.load_kg or 0) > 0
    }


def _bests(found: Sequence[Performance], load: Subject) -> Result:
    heavy, strong = heaviest(found), strongest(found)
    return {
        "heaviest": heavy and {"day": heavy.day, **_set(heavy.best, load.max.on(heavy.day))},
        "estimated_1rm": strong
        and {
            "day": strong.day,
            "value": load.named(_ONE_RM).max.on(strong.day)(strong.estimated_max),
            **_set(strong.strongest, load.on(strong.day).of("strongest set")),
        },
    }


def _set(done: Set | None, load: Subject) -> Result:
    """With its RPE, which an estimated 1RM rests on too."""
    if done is None:
        return {}
    reps, rpe = load.counting("reps", "reps"), Subject("RPE", days=load.days).of(*load.qualifiers)
    return drop_empty(load=load(done.load_kg or 0), reps=reps(done.reps), rpe=rpe(done.rpe))


def _rpe(series: LiftSeries, load: Subject) -> Result:
    """With the loads, since effort is meant to rise with them."""
    rpes, rated = rpe_a_day(series), [each for each in series.performances if each.rpe]
    load = replace(load, qualifiers=(clipped(series.label),))
    change, rpe = overall_change(rpes), Subject("RPE", days=span_of(rpes)).of(*load.qualifiers)
    first, last = (
        {
            "day": each.day,
            "rpe": rpe.on(each.day)(each.rpe),
            "load": load.on(each.day)(each.load_kg),
        }
        for each in (rated[0], rated[-1])
    )
    return {
        "tier": series.tier,
        "days": rpe.days_with_data(len(rpes)),
        "mean_rpe": rpe.mean(mean(rpes)),
        "direction": direction(change, "rising", "falling", "no clear change"),
        "first_to_last_day": change and {"unit": "RPE", **rpe.change().with_ends(change, "change")},
        "first": first,
        "last": last,
    }


def _records(history: History, window: Window, lift: Lift | None) -> Result:
    found = [each for each in records(history, window) if lift is None or each.lift.key == lift.key]
    new, old = (
        Subject.stored_in("kg", name, history.units) for name in ("record", "previous record")
    )
    rows = []
    for each in reversed(found[-RECORDS_LISTED:]):
        lifted = sets_text([each.set], history.units)
        amounts: list[object] = [each.value, each.previous]
        if each.kind is RecordKind.REPS:
            reps = Subject("", "reps").on(each.day).of(clipped(each.lift.name), lifted)
            amounts = [reps.named(new.name)(each.value), reps.named(old.name)(each.previous)]
        rows.append((each.day, each.lift.name, each.kind, lifted, *amounts))
    columns: Columns = {"day": DAY, "exercise": LABEL, "kind": LABEL, "set": TEXT}
    return {
        "record_count": new.on(window).counting("records set", "")(len(found)),
        "records": ResultTable({**columns, "record": new, "previous": old}, rows, len(found)),
    }


def _groups(history: History, found: list[Performance], window: Window, load: Subject) -> Result:
    known = logged_sessions_a_day(history, window).days
    grouping = finest_grouping(known, GROUP_ROWS, Grouping.WEEK)
    trained = [each.day.toordinal() if each.done or each.failed else None for each in found]
    table = number_table(
        (each.day for each in found),
        trained=trained,
        done=[each.done - each.without_reps for each in found],
        failed=[each.failed for each in found],
        volume=[each.volume_kg for each in found],
        best_1rm=[each.estimated_max for each in found],
    )
    columns: dict[str, Subject] = {
        "days_trained": load.counting("days trained"),
        "done": load.counting("sets done", "sets"),
        "failed": load.counting("sets failed", "sets"),
        "volume": load.named("volume").total,
    }
    if load.qualifiers:  # Only one lift's estimates can be compared.
        columns["best_1rm"] = load.named(_ONE_RM).max
    groups = by_period(table, grouping)
    sums = groups.sum().assign(
        days_trained=groups["trained"].nunique(), best_1rm=groups["best_1rm"].max()
    )
    rows = period_rows(sums[list(columns)], grouping, window)[::-1]
    return {f"by_{grouping}": ResultTable({"start": DAY, **columns}, rows)}


def _rows(history: History, found: list[Performance]) -> ResultTable:
    latest = sorted(found[-ROWS:], key=lambda each: each.day, reverse=True)
    rows = [
        (
            *(each.day, each.lift.name, each.tier, sets_text(each.sets, history.units)),
            *(each.estimated_max, clipped(each.note, NOTE_LENGTH)),
        )
        for each in latest
    ]
    columns: Columns = {
        "day": DAY,
        "exercise": LABEL,
        "tier": LABEL,
        "sets": TEXT,
        "estimated_1rm": Subject.stored_in("kg", _ONE_RM, history.units),
        "note": TEXT,
    }
    return ResultTable(columns, rows, len(found))


TOOL = Tool(
    "get_lifting_sets",
    "Work sets (sets x reps) by session, newest first, with RPE and notes; totals done, "
    "failed and skipped; and records set in the window. With exercise, also its best ever, its "
    "heaviest for 1 to 12 reps and its RPE trend. A failed set is a miss and never a record. "
    'Examples: {"exercise": "squat", '
    f'"last": 3}}; {{"period": "this_month"}} for "any records?". Default {DEFAULT_DAYS} days.',
    SetArguments,
    get_lifting_sets,
)
