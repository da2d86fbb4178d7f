import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.auto_export.exports import FOLDER
from tests.support.export_files import ODD_TEXTS, damaged, read_or_refuse, text_file

ODD_VALUES = st.sampled_from([None, True, [], {}, [[]], [{}], 10**30, 1e308, -1e308, 0, *ODD_TEXTS])


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.parametrize("name", ["daily.json", "sleep-stages-german.json", "repeats.json"])
@given(data=st.data())
def test_json_with_odd_values_is_read_or_refused(tmp_path_factory, name, data):
    document = json.loads((FOLDER / name).read_bytes())
    spots = list(places(document))
    for _ in range(4):
        node, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        node[key] = data.draw(ODD_VALUES)

    read_or_refuse(text_file(tmp_path_factory.getbasetemp(), json.dumps(document), name))


@pytest.mark.parametrize("name", ["daily.json", "metrics.csv", "workouts.csv"])
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, data):
    content = data.draw(damaged((FOLDER / name).read_bytes()))

    read_or_refuse(text_file(tmp_path_factory.getbasetemp(), content, name))
