import pytest

from healthqa.ask.models import AskSettings
from healthqa.ask.provider import ANTHROPIC, Provider
from healthqa.domain.errors import HealthqaError
from healthqa.keys import Key
from tests.ask.asking import ask
from tests.support.claude_server import KEY, says


@pytest.fixture
def saved_key(database, claude, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    Key.ANTHROPIC.save(KEY)
    yield
    Key.ANTHROPIC.forget()


def test_the_saved_key_and_model_are_used(saved_key, claude):
    AskSettings.objects.create(model="claude-opus-5-6")
    claude.will(says("Fine."))

    assert ask().model == claude.requests[0]["model"] == "claude-opus-5-6"
    assert claude.keys == [KEY]


def test_the_environment_goes_before_what_is_saved(saved_key, monkeypatch):
    AskSettings.objects.create(model="claude-opus-5-6")
    monkeypatch.setenv("HEALTHQA_MODEL", "claude-haiku-5-5")
    monkeypatch.setenv("ANTHROPIC_API_KEY", " sk-ant-other\n")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://localhost:1234/v1/")

    assert Provider.current() == Provider(
        "claude-haiku-5-5", "http://localhost:1234", "sk-ant-other"
    )


def test_the_saved_key_is_kept_from_another_makers_server(saved_key, claude, monkeypatch):
    monkeypatch.setenv("HEALTHQA_MODEL", "a-local-model")
    claude.will(says("Fine."))

    ask()

    assert claude.keys == ["none"]


def test_anthropic_needs_a_key():
    with pytest.raises(HealthqaError, match="add one in Settings"):
        Provider("claude-sonnet-5-6", ANTHROPIC, "").check()


@pytest.mark.parametrize(
    ("model", "address", "ending"),
    [
        ("claude-sonnet-5-6", ANTHROPIC, "go to Anthropic (claude-sonnet-5-6)."),
        ("qwen3", "http://localhost:11434", "go to the server on this computer (qwen3)."),
        ("qwen3", "http://[::1]:8080", "go to the server on this computer (qwen3)."),
        ("qwen3", "http://me:secret@127.0.0.1.example", "server at 127.0.0.1.example (qwen3)."),
        ("qwen3:cloud", "http://localhost:11434", "(qwen3:cloud), which may pass them on."),
        ("claude-opus-5-6", "http://localhost:4000", "which may pass them on."),
        ("qwen3", "http://localhost:port", "questions go nowhere."),
    ],
)
def test_the_destination_says_where_questions_go(model, address, ending):
    assert Provider(model, address, "").destination.endswith(ending)
