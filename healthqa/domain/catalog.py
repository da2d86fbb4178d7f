"""The metrics that healthqa knows by name. It says nothing about which ones have data."""

from healthqa.domain.metrics import Group, Metric, Reduction

SUM, MEAN = Reduction.SUM, Reduction.MEAN

CLOCK = "clock"  # Hours from the midnight that starts the waking day: -1.5 is 22:30.
FASTING = "fasting"  # 1 or 0, as answered in MacroFactor.
PARTIAL_LOGGING = "partial_logging"  # Likewise.
MACROS = ("calories", "protein", "carbs", "fat")
GLUCOSE_RANGE = (70, 180)  # In mg/dL, both ends included: the international consensus for sensors.
WATCH_ENERGY = ("active_energy", "basal_energy")

_DAY_H, _DAY_MIN = (0, 25), (0, 25 * 60)
_BURNED = ("calories burned", "calories out")  # Two metrics share these, so the asker must choose.

_Row = tuple[str, str, str, Reduction, tuple[float, float], tuple[str, ...]]

# fmt: off
_ACTIVITY: list[_Row] = [
    ("steps", "Steps", "count", SUM, (0, 300_000), ("step count", "number of steps")),
    ("distance", "Walking and running distance", "km", SUM, (0, 400),
        ("walking distance", "distance walked", "walk")),
    ("cycling_distance", "Cycling distance", "km", SUM, (0, 1200), ()),
    ("swimming_distance", "Swimming distance", "km", SUM, (0, 150), ()),
    ("flights", "Flights climbed", "count", SUM, (0, 6000), ("stairs", "floors", "floors climbed")),
    ("active_energy", "Active energy", "kcal", SUM, (0, 20_000),
        ("active calories", "move", *_BURNED)),
    ("basal_energy", "Resting energy", "kcal", SUM, (0, 10_000), ("bmr", "resting calories")),
    ("exercise_time", "Exercise time", "min", SUM, _DAY_MIN,
        ("exercise minutes", "active minutes")),
    ("stand_time", "Stand time", "min", SUM, _DAY_MIN, ()),
    ("stand_hours", "Stand hours", "count", SUM, _DAY_H, ("standing hours",)),
    ("daylight", "Time in daylight", "min", SUM, _DAY_MIN, ()),
    ("mindful_time", "Mindful time", "min", SUM, _DAY_MIN, ("meditation", "mindfulness")),
]
_HEART: list[_Row] = [
    ("heart_rate", "Heart rate", "bpm", MEAN, (15, 260), ("hr", "pulse")),
    ("resting_hr", "Resting heart rate", "bpm", MEAN, (15, 200), ("rhr", "resting pulse")),
    ("sleeping_hr", "Sleeping heart rate", "bpm", MEAN, (15, 200),
        ("heart rate asleep", "overnight heart rate")),
    ("walking_hr", "Walking heart rate", "bpm", MEAN, (25, 240), ()),
    ("hrv", "Heart rate variability", "ms", MEAN, (0.5, 600), ("sdnn",)),
    ("hrv_asleep", "Heart rate variability asleep", "ms", MEAN, (0.5, 600), ("overnight hrv",)),
    ("hrv_awake", "Heart rate variability awake", "ms", MEAN, (0.5, 600), ("daytime hrv",)),
    ("vo2_max", "VO2 max", "ml/kg/min", MEAN, (5, 110), ("cardio fitness", "vo2")),
    ("blood_oxygen", "Blood oxygen", "%", MEAN, (40, 100), ("spo2", "oxygen saturation")),
    ("respiratory_rate", "Respiratory rate", "breaths/min", MEAN, (2, 80), ("breathing rate",)),
    ("systolic", "Systolic blood pressure", "mmHg", MEAN, (40, 320), ()),
    ("diastolic", "Diastolic blood pressure", "mmHg", MEAN, (15, 220), ()),
    ("blood_glucose", "Blood glucose", "mg/dL", MEAN, (10, 1500), ("blood sugar", "glucose")),
    ("glucose_in_range", "Glucose time in range (70 to 180 mg/dL, 3.9 to 10 mmol/L)", "%", MEAN,
        (0, 100), ("time in range", "tir")),
    ("glucose_below_range", "Glucose time below 70 mg/dL (3.9 mmol/L)", "%", MEAN, (0, 100),
        ("time below range",)),
    ("glucose_above_range", "Glucose time above 180 mg/dL (10 mmol/L)", "%", MEAN, (0, 100),
        ("time above range",)),
    ("wrist_temperature", "Wrist temperature asleep", "°C", MEAN, (20, 45), ()),
]
_SLEEP: list[_Row] = [
    ("sleep", "Sleep", "h", SUM, _DAY_H,
        ("time asleep", "sleep duration", "hours of sleep", "sleep time", "total sleep")),
    ("sleep_core", "Core sleep", "h", SUM, _DAY_H, ("light sleep",)),
    ("sleep_deep", "Deep sleep", "h", SUM, _DAY_H, ()),
    ("sleep_rem", "REM sleep", "h", SUM, _DAY_H, ("rem",)),
    ("sleep_awake", "Awake at night", "h", SUM, _DAY_H, ("time awake", "awake")),
    ("naps", "Naps", "h", SUM, _DAY_H, ()),
    ("time_in_bed", "Time in bed", "h", SUM, _DAY_H, ()),
    ("sleep_latency", "Time to fall asleep", "min", MEAN, _DAY_MIN,
        ("sleep onset latency", "falling asleep", "fall asleep")),
    ("bedtime", "Bedtime", CLOCK, MEAN, (-30, 24), ("sleep start", "fell asleep")),
    ("wake_time", "Wake time", CLOCK, MEAN, (-6, 24), ("sleep end", "wake up", "woke")),
]
_GIRTHS = ["bust", "chest", "hips", "neck", "shoulders", "waist"] + [
    f"{side}_{part}"
    for side in ("left", "right")
    for part in ("ankle", "bicep", "calf", "forearm", "thigh", "wrist")
]
_BODY: list[_Row] = [
    ("weight", "Weight", "kg", MEAN, (2, 650),
        ("body weight", "body mass", "scale weight", "trend weight")),
    ("body_fat", "Body fat", "%", MEAN, (1, 85), ("body fat percentage", "body fat percent")),
    ("lean_mass", "Lean body mass", "kg", MEAN, (2, 250), ()),
    ("bmi", "Body mass index", "kg/m²", MEAN, (5, 200), ()),
    ("height", "Height", "cm", MEAN, (30, 280), ()),
    ("macrofactor_trend", "MacroFactor's trend weight", "kg", MEAN, (2, 650), ()),
    ("expenditure", "MacroFactor's expenditure", "kcal", MEAN, (300, 15_000), ("tdee", *_BURNED)),
    *[(name, name.replace("_", " ").capitalize(), "cm", MEAN, (3, 400), ()) for name in _GIRTHS],
]
_NUTRIENTS = {
    "g": """alcohol cysteine fiber histidine isoleucine leucine lysine methionine
        monounsaturated_fat omega_3 omega_3_ala omega_3_dha omega_3_epa omega_6 phenylalanine
        polyunsaturated_fat saturated_fat starch sugar added_sugar net_carbs threonine trans_fat
        tryptophan tyrosine valine""",
    "mg": """thiamine riboflavin niacin pantothenic_acid vitamin_b6 caffeine calcium chloride
        cholesterol choline copper iron magnesium manganese phosphorus potassium sodium vitamin_c
        vitamin_e zinc""",
    "mcg": """vitamin_b12 biotin chromium folate iodine molybdenum selenium vitamin_a vitamin_d
        vitamin_k""",
    "ml": "water",
}
_FOOD: list[_Row] = [
    ("calories", "Calories eaten", "kcal", SUM, (0, 30_000),
        ("intake", "calorie intake", "calories in", "dietary energy", "kcal", "calories consumed")),
    ("protein", "Protein", "g", SUM, (0, 3000), ()),
    ("carbs", "Carbs", "g", SUM, (0, 6000), ("carbohydrates",)),
    ("fat", "Fat", "g", SUM, (0, 3000), ("total fat", "dietary fat")),
]
# fmt: on
_FROM_WATCH = {
    *WATCH_ENERGY,
    *("exercise_time", "stand_time", "stand_hours", "daylight", "vo2_max", "blood_oxygen"),
    *("heart_rate", "resting_hr", "sleeping_hr", "walking_hr", "hrv", "hrv_asleep", "hrv_awake"),
    *("respiratory_rate", "wrist_temperature"),
    *(name for name, *_ in _SLEEP if name not in ("time_in_bed", "sleep_latency")),
}


def _nutrient_label(name: str) -> str:
    if name == "cholesterol":  # The bare word means the blood test.
        return "Dietary cholesterol"
    first, *rest = name.split("_")
    capitals = first in ("vitamin", "omega")
    return " ".join([first.capitalize(), *(word.upper() if capitals else word for word in rest)])


CATALOG: dict[str, Metric] = {
    metric.name: metric
    for metric in [
        *(
            Metric(name, label, unit, reduction, group, possible, aliases, name in _FROM_WATCH)
            for group, rows in {
                Group.ACTIVITY: _ACTIVITY,
                Group.HEART: _HEART,
                Group.SLEEP: _SLEEP,
                Group.BODY: _BODY,
                Group.FOOD: _FOOD,
            }.items()
            for name, label, unit, reduction, possible, aliases in rows
        ),
        *(
            Metric(
                name, _nutrient_label(name), unit, SUM, Group.FOOD, (0, 1e7), (f"dietary {name}",)
            )
            for unit, names in _NUTRIENTS.items()
            for name in names.split()
        ),
        Metric(FASTING, "Fasting", "count", MEAN, Group.FLAG, (0, 1)),
        Metric(PARTIAL_LOGGING, "Partial logging", "count", MEAN, Group.FLAG, (0, 1)),
    ]
}
