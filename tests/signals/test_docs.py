import re

import pytest

from healthqa.evaluation.cohort.expectations import EXPECTATIONS
from healthqa.management.commands.verify_signals import Command
from signals import weight_pace
from signals.registry import SIGNALS
from tests.support.samples import ROOT

PAGE = " ".join((ROOT / "docs" / "methods" / "signals.md").read_text(encoding="utf-8").split())
FOR_USERS = (ROOT / "docs" / "signals.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SIGNALS)
def test_the_page_has_each_signals_current_rule_its_evidence_and_its_error_rates(name):
    section = PAGE.partition(f"### `{name}`")[2].partition("##")[0]
    rule = SIGNALS[name].rule
    assert (rule.removesuffix(weight_pace.RULE) or rule) in section
    assert "**Evidence.**" in section
    assert f"`{name}`" in PAGE.partition("## Error rates")[2]
    assert f"| `{name}` |" in FOR_USERS
    assert name in EXPECTATIONS


def test_the_page_has_each_option_of_verify_signals():
    usage = Command().create_parser("healthqa", "verify_signals").format_usage()
    options = re.findall(r"--[a-z-]+", usage)
    assert "--cohort" in options
    assert [each for each in options if f"`{each}`" not in PAGE] == []
