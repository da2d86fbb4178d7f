"""`manage.py tool`, and the transaction that every tool runs in."""

import json
from dataclasses import replace

import pytest
from django.db import DatabaseError
from django.utils import timezone

from healthqa.store.sql import query
from healthqa.tools.calling import call_tool
from healthqa.tools.registry import TOOLS
from tests.support.batches import NOW, export, write
from tests.support.commands import manage
from tests.support.tools import REQUIRED

pytestmark = pytest.mark.usefixtures("database")


def test_the_command_prints_exactly_what_the_model_gets():
    write(export({1: 9000, 2: 7000}, made=9, metric="steps"))
    arguments = '{"metric": "steps", "period": "2026-03"}'

    finished = manage("tool", "get_metric_series", arguments)

    assert finished.stdout == call_tool("get_metric_series", arguments, timezone.now()).text + "\n"
    assert finished.returncode == 0


def test_with_no_name_the_command_lists_the_tools_and_their_schemas():
    listed = json.loads(manage("tool").stdout)

    assert {each["name"]: set(each["input_schema"]["properties"]) for each in listed} == {
        name: set(each.arguments.model_fields) for name, each in TOOLS.items()
    }


def test_a_bad_call_prints_its_error_and_fails():
    finished = manage("tool", "get_nutrition", '{"days": "many"}')

    assert finished.returncode == 1
    assert json.loads(finished.stdout) == {"error": finished.stderr.strip()}


def test_every_tool_answers_from_an_empty_database():
    assert [name for name in TOOLS if call_tool(name, REQUIRED.get(name), NOW).is_error] == []


def test_a_tool_that_tried_to_write_would_be_refused(monkeypatch):
    writer = replace(TOOLS["list_metrics"], answer=lambda *_: query("DELETE FROM imports"))
    monkeypatch.setitem(TOOLS, "list_metrics", writer)

    with pytest.raises(DatabaseError, match="read-only transaction"):
        call_tool("list_metrics", None, NOW)
