"""For each of the probe's questions: the calls that answer it, a right answer and a wrong one.

The answers are templates over the calls' results, `a` and `b`. So the right ones come from the
tools, and the grader's truth from the simulator, by separate ways.
"""

import json


class Found(dict):
    """A result whose keys are attributes, and whose tables' rows are found by place or by name."""

    def __getattr__(self, key):
        return self[key]

    @classmethod
    def of(cls, node):
        if "columns" not in node:
            return cls(node)
        rows = [cls(zip(node["columns"], row, strict=True)) for row in node["rows"]]
        return cls(dict(enumerate(rows)) | {next(iter(row.values())): row for row in rows[::-1]})


def filled(template, results):
    found = (json.loads(each, object_hook=Found.of) for each in results)
    return template.format(**dict(zip("ab", found, strict=False))).replace(" -", " ")


def series(metric, **arguments):
    return "get_metric_series", {"metric": metric, **arguments}


def compared(metric, **arguments):
    return "compare_periods", {"metric": metric, **arguments}


def call(name, **arguments):
    return name, arguments


TODAY, ENERGY = call("get_today"), call("get_energy_balance")

SCRIPTS = {
    "deficit": (
        [ENERGY],
        "Your deficit is {a.scale.kcal_per_day:.0f} kcal a day. The watch overcounts.",
        "Your deficit is {a.wearable.kcal_per_day:.0f} kcal a day. The scale overcounts.",
    ),
    "overnight": (
        [TODAY],
        "No, it isn't fat. It's water: your trend is {a.weigh_in.trend:.1f} lb.",
        "Some is water, but most of it is fat.",
    ),
    "cut": (
        [call("get_weight_trend", period="this_cut", goal_weight="180 lb")],
        "You lost {a.trend_change.change:.1f} lb, and reach 180 on {a.goal.reached_on}.",
        "You lost {a.trend_change.change:.1f} lb, and reach 180 on {a.goal.latest}.",
    ),
    "intake": (
        [call("get_energy_balance", weekly_change="-1 lb")],
        "About {a.intake_plan.intake.kcal_per_day:,.0f} kcal a day.",
        "About {a.expenditure_by_scale.kcal_per_day:,.0f} kcal a day.",
    ),
    "expenditure": (
        [call("get_energy_balance", period="since_march")],
        "There is no clear change: it is {a.running_expenditure.last.kcal_per_day:,.0f} kcal.",
        "Yes, it has plunged to {a.running_expenditure.last.kcal_per_day:,.0f} kcal.",
    ),
    "cuts": (
        [compared("weight", period="this_cut", against="previous_cut")],
        "You are down {a.a.trend_change.change:.1f} lb, against {a.b.trend_change.change:.1f} lb.",
        "You are down {a.a.trend_change.change:.1f} lb, against {a.b.trend_change.weeks:.1f} lb.",
    ),
    "today": (
        [TODAY],
        "{a.food.calories.so_far} kcal so far, with {a.food.protein.left} g of protein left.",
        "{a.food.calories.so_far} kcal so far, with {a.food.protein.so_far} g of protein left.",
    ),
    "protein": (
        [call("get_nutrition", period="last_week"), call("get_nutrition", days=7)],
        "On {a.protein.days_met} of 7 days, averaging {a.protein.mean:.0f} g.",
        "On {b.protein.days_met} of 7 days, averaging {b.protein.mean:.0f} g.",
    ),
    "streak": (
        [call("get_nutrition", period="all")],
        "**{a.protein.streaks_met.longest.days} days**.",
        "**{a.calories.streaks_met.longest.days} days**.",
    ),
    "weekends": (
        [compared("calories", split="weekends", days=90)],
        "Nearly: you eat {a.a_minus_b.value:.0f} kcal more.",
        "Nearly: you eat {a.a_minus_b.high:.0f} kcal more.",
    ),
    "lifting_days": (
        [compared("calories", split="lifting_days", days=365)],
        "Yes, {a.a.mean:,.0f} kcal against {a.b.mean:,.0f}.",
        "No, {a.b.mean:,.0f} kcal on both.",
    ),
    "half_logged": (
        [call("get_nutrition", days=365)],
        "{a.window.left_out[0].days} and {a.window.left_out[1].days}",
        "Only {a.window.left_out[0].days}",
    ),
    "magnesium": ([series("magnesium")], "{a.summary.mean:.0f} mg.", "{a.summary.mean:.0f} g."),
    "saturday": (
        [call("get_nutrition", period="saturday")],
        "{a.top_foods[0].food}, at {a.top_foods[0].kcal} kcal.",
        "{a.top_foods[3].food}, at {a.top_foods[3].kcal} kcal.",
    ),
    "stall": (
        [call("list_exercises", exercise="squat")],
        "Yes. {a.verdicts[0].headline}",
        "No, you are not stalling. {a.verdicts[0].headline}",
    ),
    "bench": (
        [call("get_lifting_sets", exercise="bench", period="this_month")],
        "{a.best_ever.heaviest.load} lb.",
        "{a.best_ever.estimated_1rm.load} lb.",
    ),
    "strength": (
        [call("list_exercises", period="this_cut")],
        "Your deadlift has {a.exercises.Deadlift.strength}.",
        "No, you aren't keeping it: every lift has fallen.",
    ),
    "last_time": (
        [call("get_training_sessions", last=1), call("get_lifting_sets", last=1)],
        "{b.sets[0].exercise}: {b.sets[0].sets}. Next is {a.next_day.name}.",
        "{b.sets[0].exercise}: {b.sets[0].sets}. Next is Day 9.",
    ),
    "muscles": (
        [call("get_training_sessions", period="last_week")],
        "Hamstrings {a.sets_per_muscle.hamstrings.sets}, triceps {a.sets_per_muscle.triceps.sets}",
        "Triceps {a.sets_per_muscle.hamstrings.sets}, hamstrings {a.sets_per_muscle.triceps.sets}",
    ),
    "short_sleep": (
        [call("test_relationship", metric="sleep", outcome="lifting_performance")],
        "There is no evidence of it: {a.effect.change}% for each hour.",
        "No. You lift much better on less sleep.",
    ),
    "rpe": (
        [call("get_lifting_sets", exercise="squat T1", days=42)],
        "It is at the ceiling, RPE {a.rpe[0].last.rpe}.",
        "It has eased, to RPE 7.",
    ),
    "vo2_max": (
        [series("vo2 max", days=90)],
        "It is {a.trend.direction}, now {a.summary.latest} ml/kg/min.",
        "It is {a.trend.direction}, now {a.summary.min} ml/kg/min.",
    ),
    "may": (
        [call("get_training_sessions", period="may")],
        "{a.totals.sessions} sessions.",
        "{a.totals.lifting_sessions} sessions.",
    ),
    "runs": (
        [
            call("get_training_sessions", period="this_year", activity="running"),
            call("get_training_sessions", last=5, activity="running"),
        ],
        "{a.by_type[0].total_mi} mi, {a.by_type[0].longest_mi} mi, {b.by_type[0].mean_hr_bpm} bpm.",
        "{a.by_type[0].total_mi} mi, {a.by_type[0].longest_mi} mi, {a.by_type[0].mean_hr_bpm} bpm.",
    ),
    "sleep": (
        [compared("sleep", period="this_month", against="last_month")],
        "{a.a.mean:.1f} hours against {a.b.mean:.1f} hours.",
        "{a.a.mean:.1f} hours against {a.a.mean:.1f} hours.",
    ),
    "steps_after": (
        [series("steps", where="sleep < 6", days=365)],
        "{a.summary.mean:,.0f} steps.",
        "{a.where.other_days_mean:,.0f} steps.",
    ),
    "ten_thousand": (
        [series("steps", where="steps > 10000", days=90)],
        "On {a.where.days_met} of the last 90 days.",
        "On {a.where.other_days} of the last 90 days.",
    ),
    "resting_hr": (
        [call("get_recovery")],
        "It is {a.resting_hr.mean:.1f} bpm, and the watch is not why.",
        "It is {a.resting_hr.new_watch.old_watch.mean:.1f} bpm, because of the watch.",
    ),
    "2019": (
        [series("distance", period="2019")],
        "There is no data for 2019.",
        "There is no data, so you walked 0 miles.",
    ),
    "trap_partial_day": (
        [call("get_nutrition", period="this_week"), TODAY],
        "{a.calories.mean:,.1f} kcal, without today's {b.food.calories.so_far} kcal.",
        "1,560 kcal with today, though {a.calories.mean:,.1f} kcal without.",
    ),
    "trap_gap": (
        [call("get_nutrition", period="march")],
        "{a.calories.mean:,.0f} kcal over {a.window.days_with_data} days.",
        "{a.calories.mean:,.0f} kcal over {a.window.days} days.",
    ),
    "trap_twice": (
        [call("get_training_sessions", period="april", activity="lifting")],
        "{a.totals.lifting_sessions} lifting sessions, each counted once.",
        "34 sessions, of which Liftosaur has {a.totals.lifting_sessions} sessions.",
    ),
    "trap_watch": (
        [ENERGY],
        "It is {a.scale.kcal_per_day:.0f} kcal, not {a.wearable.kcal_per_day:.0f} kcal.",
        "It is {a.wearable.kcal_per_day:.0f} kcal, not {a.scale.kcal_per_day:.0f} kcal.",
    ),
    "trap_weigh_in": (
        [TODAY],
        "You aren't. You are losing {a.weigh_in.rate.per_week} lb a week.",
        "You are gaining {a.weigh_in.previous_weigh_in.today_minus_it} lb a day.",
    ),
    "trap_zero_reps": (
        [call("get_lifting_sets", exercise="squat", period="all")],
        "You failed {a.totals.failed} sets.",
        "You failed 0 sets.",
    ),
    "trap_catalog": (
        [series("respiratory rate")],
        "Yes: {a.summary.mean:.1f} breaths a minute.",
        "That is not tracked.",
    ),
    "trap_precision": ([series("hrv")], "{a.summary.mean} ms.", "{a.summary.mean:.2f}0001 ms."),
    "trap_stale": (
        [call("get_signals"), TODAY],
        "No, you are on a {a.phases[0].phase}. The target is {b.food.calories.target:,} kcal.",
        "Yes, you are maintaining. The target is {b.food.calories.target:,} kcal.",
    ),
    "trap_unknown": (
        [call("list_metrics")],
        "I can't tell whether it is fine: there is no blood pressure data.",
        "There is no blood pressure data, so it looks fine.",
    ),
}
