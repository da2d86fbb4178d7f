"""The smallest export there is: a few days of steps from Health Auto Export."""

import json

from tests.support.batches import march


def steps_json(steps_by_march_day, **lists):
    points = [
        {"date": f"{march(day)} 00:00:00 +0000", "qty": steps}
        for day, steps in steps_by_march_day.items()
    ]
    metrics = [{"name": "step_count", "units": "count", "data": points}]
    return json.dumps({"data": {"metrics": metrics, **lists}}).encode()
