"""The tag that draws a large number on a sheet."""

from typing import Any

from django import template
from django.urls import reverse

register = template.Library()
PURPOSES = {"damage": "Take damage or heal", "rest": "Rest"}


@register.inclusion_tag("characters/sheets/_vital.html", takes_context=True)
def vital(
    context: template.Context, label: str, now: Any, most: int | None = None, does: str = "", id: str = ""
) -> dict[str, Any]:
    """Draws a number as it is now, out of its most. Tapping it opens the panel of the action that it `does`."""
    shown = {"id": id, "label": label, "now": now, "most": most}
    shown["hurt"] = does == "damage" and most is not None and now <= most / 2
    if does and context["can_act"]:
        shown["url"] = reverse("act", args=[context["character"].pk, context["current"], does])
        shown["purpose"] = PURPOSES[does]
    return shown
