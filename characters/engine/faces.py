"""A character's portrait or coloured initial, for forms and as the built-in `{% portrait %}` tag."""

from zlib import crc32

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character

register = template.Library()
# The hues of .hue-0 and the rest in static/css/party.css.
HUES = (255, 355, 25, 95, 160, 195, 220, 310)


def initial_of(character: Character) -> str:
    return next((each for each in character.name if each.isalnum()), character.name[:1]).upper()[:1]


def hue_of(character: Character) -> int:
    return HUES[crc32(character.key.encode()) % len(HUES)]


@register.simple_tag
def portrait(character: Character, size: str = "") -> SafeString:
    """Renders a character's picture, or their coloured initial, to go beside their name. It needs no query.

    `size` may be "small", "large" or "full".
    """
    if character.portrait:
        address = reverse("portrait", args=[character.pk])
        return format_html(
            '<img class="portrait portrait-{}" src="{}?v={}" alt="">',
            size or "usual",
            address,
            character.portrait,
        )
    return format_html(
        '<span class="portrait portrait-{} hue-{}" data-initial="{}" aria-hidden="true"></span>',
        size or "usual",
        HUES.index(hue_of(character)),
        initial_of(character),
    )


class Named(str):
    """A character's name as the label of a choice. Chips show the portrait beside it."""

    character: Character

    @classmethod
    def of(cls, character: Character, label: str = "") -> "Named":
        name = cls(label or character.name)
        name.character = character
        return name


def with_portrait(label: str) -> str:
    if isinstance(label, Named):
        return format_html("{}{}", portrait(label.character, "small"), label)
    return label
