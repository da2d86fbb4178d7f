import pytest
from django.utils.safestring import SafeString
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from healthqa.ask.markdown import render

TAGS = {
    *("div", "p", "br", "hr", "h3", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
LOADERS = [
    "![chart](https://example.com/?weight=93)",
    "[more](https://example.com/?weight=93)",
    "<https://example.com>",
    "[more][1]\n\n[1]: https://example.com",
    '<img src="https://example.com/a.png">',
    "<script>alert(1)</script>",
]
MARKUP = [
    "**",
    "`",
    "```",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "3. ",
    "> ",
    "| a |\n|:-:|\n",
    '"',
    "\ue0000\ue001",
]


def test_lists_tables_and_emphasis_are_kept():
    shown = render("# Week\n- **high**\n\n| a |\n|--:|\n| b |")

    assert "<h3>Week</h3>" in shown
    assert "<li><strong>high</strong></li>" in shown
    assert "<td>b</td>" in shown


@pytest.mark.parametrize("loader", LOADERS)
def test_links_images_and_html_stay_text(loader):
    shown = html.fromstring(f"<div>{render(loader)}</div>")

    assert shown.text_content().split() == loader.split()


@given(st.lists(st.sampled_from(LOADERS + MARKUP)).map("".join))
def test_no_mixture_yields_an_element_that_can_load_anything(answer):
    for element in html.fromstring(f"<div>{render(answer)}</div>").iter():
        assert element.tag in TAGS
        assert set(element.attrib) <= {"tabindex", "start"}


def test_an_insertion_replaces_its_text_even_inside_emphasis():
    shown = render("Up **12** g", [(5, 7, SafeString("<mark>12</mark>"))])

    assert shown == "<p>Up <strong><mark>12</mark></strong> g</p>\n"
