"""Apple Health's categories: those that are records with a meaning, and never a daily number."""

import re

from healthqa.domain.health_records import Topic
from healthqa.domain.tags import TAG_PREFIX

_NAMES = {
    Topic.HEART_NOTICE: """high_heart_rate_event low_heart_rate_event irregular_heart_rhythm_event
        sleep_apnea_event hypertension_event low_cardio_fitness_event""",
    Topic.CYCLE: """menstrual_flow intermenstrual_bleeding ovulation_test_result
        progesterone_test_result cervical_mucus_quality irregular_menstrual_cycles
        infrequent_menstrual_cycles prolonged_menstrual_periods persistent_intermenstrual_bleeding
        abdominal_cramps breast_pain pelvic_pain hot_flashes vaginal_dryness""",
    Topic.PREGNANCY: """pregnancy pregnancy_test_result lactation bleeding_during_pregnancy
        bleeding_after_pregnancy""",
    Topic.SEXUAL_ACTIVITY: "contraceptive",
    Topic.MOOD: "mood_changes state_of_mind",
    Topic.SYMPTOM: """acne appetite_changes bladder_incontinence bloating chest_tightness_or_pain
        chills constipation coughing diarrhea dizziness dry_skin fainting fatigue fever
        generalized_body_ache hair_loss headache heartburn loss_of_smell loss_of_taste
        lower_back_pain memory_lapse nausea night_sweats rapid_pounding_or_fluttering_heartbeat
        runny_nose shortness_of_breath sinus_congestion skipped_heartbeat sleep_changes sore_throat
        vomiting wheezing apple_walking_steadiness_event""",
}
CATEGORIES = {name: topic for topic, names in _NAMES.items() for name in names.split()}

# Daily metrics that would give a private topic away.
METRIC_TOPICS = {
    "basal_body_temperature": Topic.CYCLE,
    "sexual_activity": Topic.SEXUAL_ACTIVITY,
    "insulin_delivery": Topic.MEDICATION,
    "inhaler_usage": Topic.MEDICATION,
    **CATEGORIES,
}
_SOUNDS_PRIVATE = re.compile(
    "sexu|sessual|menstr|ovul|pregn|basal.*temp|temp.*basal|cervi|insulin|inhal"
)
_PRIVATE_TAG = re.compile(
    "sex|intima|masturb|libido|contracep|birth_control|period|pms|cramp|cycle|spotting|flash|flush"
    "|breastf|nursing|ivf|mood|anxi|depress|panic|_sad|_pill|_med(s|ic)|dose"
)


def topic_of_metric(name: str) -> Topic | None:
    """An app can send a private metric under a name of its own, or in another language."""
    is_private_tag = name.startswith(TAG_PREFIX) and _PRIVATE_TAG.search(name)
    sounds_private = is_private_tag or _SOUNDS_PRIVATE.search(name)
    return METRIC_TOPICS.get(name) or (Topic.UNRECOGNISED if sounds_private else None)
