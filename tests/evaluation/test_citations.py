"""Scores the stored model-written answers again, so that the manual's figures stay true."""

import json
from pathlib import Path

from healthqa.ask.citing import reading, weights
from healthqa.ask.citing.corrections import AddedWords
from healthqa.ask.citing.sources import Sources
from healthqa.evaluation.citations.corpus import read_corpus, write_corpus
from healthqa.evaluation.citations.fitting import examples, fit
from healthqa.evaluation.citations.report import table
from healthqa.evaluation.citations.scoring import FACETS, score
from tests.support.samples import ROOT

HELD_OUT = Path(__file__).parent / "model_written" / "held_out"


def test_the_manual_gives_the_present_score():
    manual = (ROOT / "docs" / "methods" / "answers.md").read_text(encoding="utf-8")

    assert "\n".join(table(score(read_corpus(HELD_OUT)))) in manual


def test_no_scored_answer_was_fitted_on():
    fitted_on = (HELD_OUT.with_name("training") / "answers.json").read_text(encoding="utf-8")
    pairs = {(each["today"], each["question"]) for each in json.loads(fitted_on)}

    assert not pairs & {(str(each.today), each.question) for each in read_corpus(HELD_OUT)}


def test_every_swap_is_hidden_when_no_words_are_added(monkeypatch):
    monkeypatch.setattr(reading.Reading, "added_words", lambda *_: AddedWords())

    found = score(read_corpus(HELD_OUT)[:15])

    assert all(found.swaps[facet] for facet in FACETS)
    assert len(found.hidden_swaps) == found.swaps.total()


def test_fitted_weights_leave_far_fewer_words_on_other_answers_than_no_weights(monkeypatch):
    answers = read_corpus(HELD_OUT)
    fitted = fit([list(examples(answer)) for answer in answers[::2]])

    def gaining_words(with_weights):
        monkeypatch.setattr(weights, "weights", lambda: with_weights)
        return len(score(answers[1:40:2]).gained_words)

    assert gaining_words(fitted) < gaining_words({}) / 1.5


def test_a_typed_number_and_a_bad_address_count_against_the_first_try(tmp_path):
    answer = read_corpus(HELD_OUT)[0]
    address = next(each.address for each in Sources(answer.calls).all if each.meaning)
    written = f"It was {{{address}}}, or 650 kcal, or {{r1.nothing}}."
    write_corpus(tmp_path, [answer._replace(written=written)])

    assert "| Cited correctly at the first try | 1 of 3 (33.3%) |" in table(
        score(read_corpus(tmp_path))
    )
