"""A spell's page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.web import responses
from spells import entries
from spells.kinds import kind_of


@require_safe
def spell(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, entry = entries.fetch(request, spell_id)
    may_edit = entries.may_edit(member, entry.spell)
    context = {
        "section": "spells",
        "system": entry.spell.system,
        "entry": entry,
        "may_edit": may_edit,
        "may_write": member.is_gm or kind_of(entry.spell.system).players_draft,
        "edited": may_edit and entry.spell.latest_id != entry.revision.id,
    }
    return responses.page(request, member, "spells/spell.html", context)
