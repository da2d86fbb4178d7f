import pytest

from healthqa.domain.units import Units, UnknownUnitError, convert, metric_unit


@pytest.mark.parametrize(
    ("amount", "unit", "to", "expected"),
    [
        (1, "Cal", "kcal", 1),
        (1000, "cal", "kcal", 1),
        (418.4, "KJ", "kcal", 100),
        (1, "st", "lbs", 14),
        (212, "degF", "°C", 100),
        (1, "mi", "km", 1.609344),
    ],
)
def test_every_spelling_converts(amount, unit, to, expected):
    assert convert(amount, unit, to) == pytest.approx(expected)


def test_a_length_is_not_a_mass():
    with pytest.raises(UnknownUnitError):
        convert(1.0, "km", "kg")


def test_an_uncatalogued_metric_is_stored_alike_whatever_the_phone_shows():
    assert metric_unit("mi/hr") == metric_unit("km/hr") == "km/h"


def test_pounds_apply_to_bodies_and_bars_but_not_to_food():
    assert [Units(mass="lb").name(unit) for unit in ("kg", "g", "km")] == ["lb", "g", "km"]
