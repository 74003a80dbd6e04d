"""Tags and filters for the small pieces of every page. They are built in, so templates need not load them."""

import re
import secrets
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_field, as_crispy_form
from django import forms, template
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from campaign import markdown
from campaign.web import guards
from rulebook import words

register = template.Library()
register.filter("crispy", as_crispy_form)
register.filter("as_crispy_field", as_crispy_field)
register.filter("figure", words.figure)
register.filter("signed", words.signed)
register.filter("markdown", markdown.html)
register.filter("without_markdown", markdown.plain)

SUITS = {"C": ("♣", "clubs"), "D": ("♦", "diamonds"), "H": ("♥", "hearts"), "S": ("♠", "spades")}
RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
# The pips of each face, as places in a 3 × 3 grid that is numbered row by row from 0.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@register.simple_tag
def guard() -> SafeString:
    """Marks the place of the CSRF token and the idempotency key, which every form that changes something needs."""
    return mark_safe(guards.MARK)


@register.simple_tag
def mint() -> str:
    """Returns a fresh value for a `mint` field; see `campaign.accounts.double_taps`."""
    return secrets.token_urlsafe(24)


@register.simple_tag
def opens(url: str, **presets: int | str) -> SafeString:
    """Renders the attributes of a link that opens in the panel, with any of its fields filled in."""
    return format_html('href="{0}" hx-get="{0}"', f"{url}?{urlencode(presets)}" if presets else url)


@register.simple_tag
def posts(url: str) -> SafeString:
    """Renders the attributes of a form that is sent without a page load."""
    return format_html('method="post" action="{0}" hx-post="{0}"', url)


@register.simple_tag(takes_context=True)
def edits(context: template.Context) -> SafeString:
    """Renders the attributes of a form that posts to its own page, and all of whose fields are kept as a draft."""
    request = context["request"]
    unsaved = " data-dirty" if request.method == "POST" and not context.get("all_saved") else ""
    # Without `autocomplete`, going Back would put the old text beside a new base.
    return format_html(
        '{} autocomplete="off" novalidate data-draft{}', posts(request.get_full_path()), unsaved
    )


@register.filter
def device_mark(user: Any) -> str:
    """Returns what an account's drafts are kept under. It differs between installations that share an address."""
    return salted_hmac("drafts", str(user.pk)).hexdigest()[:12]


@register.simple_tag
def icon(name: str) -> SafeString:
    """Renders one of the symbols in `_icons.html`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def die(value: int, sides: int = 6) -> SafeString:
    if sides != 6:
        return format_html(
            '<span class="die die-many" role="img" aria-label="{0} on a d{1}">{0}</span>', value, sides
        )
    places = [divmod(int(place), 3) for place in PIPS[int(value)]]
    pips = "".join(f"M{6 + column * 6} {6 + row * 6}h0" for row, column in places)
    return format_html(
        '<svg class="die" viewBox="0 0 24 24" role="img" aria-label="{}"><path d="{}"/></svg>', value, pips
    )


@register.simple_tag
def card(code: str) -> SafeString:
    """Renders a playing card such as "9C"."""
    rank = code[:-1]
    symbol, suit = SUITS[code[-1]]
    return format_html(
        '<span class="playing-card {}" role="img" aria-label="{} of {}"><b>{}</b><i>{}\ufe0e</i></span>',
        suit,
        RANKS.get(rank, rank),
        suit,
        rank,
        symbol,
    )


@register.simple_tag
def face(value: Any, sides: int | None) -> SafeString:
    """Renders one value of a roll: a die, or a card if the roll has no sides."""
    return die(value, sides) if sides else card(value)


@register.simple_tag
def bar(value: float, most: float) -> SafeString:
    """Renders a gauge. It is an SVG because the content security policy forbids inline styles."""
    share = max(0.0, min(1.0, float(value / most))) if most else 0.0
    return mark_safe(f'<svg class="bar" aria-hidden="true"><rect width="{share:.1%}" height="100%"/></svg>')


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, "")


@register.filter
def opening(text: str, most: int) -> str:
    """Returns the whole sentences that fit in so many characters, or as much of the first as does."""
    if len(text) <= most:
        return text
    sentences = re.match(r".{20,}[.!?](?=\s)", text[: most + 1], re.DOTALL)
    return sentences[0] if sentences else Truncator(text).chars(most)


@register.filter
def split(text: str) -> list[str]:
    return text.split()


@register.filter
def control(field: forms.BoundField) -> SafeString:
    """Renders a field's control with Bootstrap's classes."""
    name = "form-control"
    if isinstance(field.field.widget, forms.CheckboxInput):
        name = "form-check-input"
    elif isinstance(field.field.widget, forms.Select):
        name = "form-select"
    field.field.widget.attrs["class"] = f"{name} is-invalid" if field.errors else name
    # Unlike `as_widget`, `str` adds the hidden initial value of a field that has one.
    return mark_safe(str(field))
