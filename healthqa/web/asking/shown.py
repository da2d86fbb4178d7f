"""A finished turn as the page shows it."""

from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from healthqa.ask import markdown
from healthqa.ask.calls import load_calls
from healthqa.ask.care import care_notice
from healthqa.ask.checking.check import Checked
from healthqa.ask.models import Turn
from healthqa.ask.spending import usage_line
from healthqa.web.asking.evidence import Evidence

_NUMBER = '<button type="button" class="number {}" popovertarget="number-{}-{}">{}{}</button>'
_NOT_FROM_DATA = SafeString('<sup role="img" aria-label="(not from your data)">?</sup>')


@dataclass(frozen=True, slots=True)
class ShownTurn:
    turn: Turn
    numbers: list[Checked]

    @property
    def answer(self) -> SafeString:
        buttons = [(each.start, each.end, self._button(each)) for each in self.numbers]
        return markdown.render(self.turn.answer, buttons)

    @property
    def care(self) -> str:
        return care_notice(self.turn.question)

    @property
    def unmatched(self) -> list[str]:
        return list(dict.fromkeys(each.text for each in self.numbers if each.figure is None))

    @property
    def evidence(self) -> list[Evidence]:
        return [Evidence(call) for call in load_calls(self.turn.calls)]

    @property
    def usage(self) -> str:
        return usage_line(self.turn)

    def _button(self, number: Checked) -> SafeString:
        kind, mark = ("matched", "") if number.figure else ("unmatched", _NOT_FROM_DATA)
        return format_html(_NUMBER, kind, self.turn.position, number.start, number.text, mark)
