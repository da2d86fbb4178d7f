"""The small parts that every page shares."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

STATUS_WORDS = {"ok": "On track", "watch": "Watch", "act": "Act", "unknown": "Can’t tell"}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("icons/symbols.svg"),
        name,
    )


@register.simple_tag
def status_badge(status: str) -> SafeString:
    return format_html(
        '<span class="badge {}">{}{}</span>', status, icon(status), STATUS_WORDS[status]
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str) -> SafeString:
    """A section's link, marked as current on every page under its address."""
    url, path = reverse(name), context["request"].path
    current = path == url or (url != "/" and path.startswith(url))
    return format_html(
        '<a href="{}"{}>{}<span>{}</span></a>',
        url,
        SafeString(' aria-current="page"' if current else ""),
        icon(name),
        name.capitalize(),
    )
