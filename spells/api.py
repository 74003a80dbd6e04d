"""Reading a spell through the API. The routes that list and write spells are in `characters`."""

from django.http import HttpRequest

from campaign.errors import BadInput
from campaign.models import Member
from campaign.web.routing import Router
from spells import answers, entries

router = Router(tags=["Spells"])


def require_system(member: Member, system: object) -> str:
    if not isinstance(system, str) or system not in member.campaign.games:
        raise BadInput(f"system: Give one of this campaign’s: {', '.join(member.campaign.games)}.")
    return system


def system_meant(member: Member, system: str | None) -> str:
    """Returns the system that was asked for, or the campaign's only one when none was."""
    systems = member.campaign.systems
    return require_system(member, system or (systems[0] if len(systems) == 1 else None))


@router.get("/spells/{id:spell_id}", response=answers.Spell, url_name="spell")
def get_spell(request: HttpRequest, spell_id: int) -> answers.Catalogued:
    return answers.show(*entries.fetch(request, spell_id))
