from ingest.liftosaur.programs import program_of, weeks_of
from tests.ingest.liftosaur.accounts import fixture, training_of

TWO_WEEKS = """
# Week 1
## Push
// t3: Not a lift
t1 / used: none / 3x5 / update: custom() {~
  // ## not a day
  weights = weights / 2
~}
Squat[1,1-2] / ...t1
t2a: Bench Press, Dumbbell / 3x10 (3/1) \\
  / 30kg
# Week 2
## Push
t1 / used: none / 5x3
posture: Face Pull / 3x15
"""


def days():
    return program_of("Mine", weeks_of(TWO_WEEKS), current=True).days


def test_a_day_has_its_lines_and_the_templates_that_they_reuse_but_no_scripts():
    assert days()[0].text.splitlines() == [
        "Squat / ...t1",
        "t2a: Bench Press, Dumbbell / 3x10 (3/1) / 30kg",
        "...t1 / used: none / 3x5",
    ]


def test_tiers_come_from_labels_or_from_reused_templates():
    lifts = [(lift.key, tier) for lift, tier in days()[0].lifts]
    assert lifts == [("squat", "T1"), ("bench press, dumbbell", "T2")]


def test_a_repeated_line_follows_each_weeks_own_template():
    assert (days()[1].week, days()[1].name) == ("Week 2", "Push")
    assert days()[1].text == "Squat / ...t1\nposture: Face Pull / 3x15\n...t1 / used: none / 5x3"


def test_the_json_export_names_the_current_program_and_its_next_day():
    program = training_of(fixture("account.json")).program
    assert (program.name, program.days[program.next_day].name) == ("Strong 3/5", "Day 1")
