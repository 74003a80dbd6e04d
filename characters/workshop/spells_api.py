"""Writing spells. These routes join the router that reads them, since an address can have only one."""

from django.http import HttpRequest
from pydantic import ConfigDict

from campaign.errors import BadInput
from campaign.membership import access
from campaign.web.answers import Answer
from campaign.web.schemas import Body, Id, Line
from characters.approvals import authoring
from characters.engine import journal
from characters.sheets.api.answers import Acted, acted
from spells import answers, entries
from spells.api import require_system, router, system_meant
from spells.kinds import kind_of


class Game(Body):
    system: Line | None = None


class NewSpell(Game):
    """Also `name`, `description` and the fields of the spell's system."""

    model_config = ConfigDict(extra="allow")
    secret: bool = False


class SpellPatch(NewSpell):
    """Also any of the spell's fields. `revision`, if given, must be the one that the edit starts from."""

    archived: bool = False
    revision: Id | None = None


class Removed(Answer):
    removed: int


@router.post("/campaigns/{id:campaign_id}/spells", response={201: answers.Spell}, url_name="spells")
def create_spell(request: HttpRequest, campaign_id: int, body: NewSpell) -> answers.Catalogued:
    """Creates a spell. A GM's joins the catalogue, and a player's is a draft."""
    member = access.member(request, campaign_id)
    system = system_meant(member, body.system)
    entry = authoring.create(member, system, kind_of(system).text.read(body.model_extra), secret=body.secret)
    return answers.show(member, entry)


@router.patch("/spells/{id:spell_id}", response=answers.Spell, url_name="spell")
def edit_spell(request: HttpRequest, spell_id: int, body: SpellPatch) -> answers.Catalogued:
    member, entry = entries.fetch(request, spell_id)
    flags = body.given()
    if flags.pop("system", None) not in (None, entry.spell.system):
        raise BadInput("system: A spell can’t move to another game.")
    return answers.show(member, authoring.edit(member, spell_id, body.model_extra or {}, **flags))


@router.delete("/spells/{id:spell_id}", response={204: None}, url_name="spell")
def remove_spell(request: HttpRequest, spell_id: int) -> None:
    """Deletes a spell, or archives it if it has been in play."""
    member, _ = entries.fetch(request, spell_id)
    authoring.remove(member, spell_id)


@router.post("/spells/{id:spell_id}/submit", response=Acted)
def submit_spell(request: HttpRequest, spell_id: int, body: Body) -> Acted:
    member, _ = entries.fetch(request, spell_id)
    return acted(member, journal.perform(member, authoring.propose, spell_id=spell_id))


@router.post("/campaigns/{id:campaign_id}/spells/remove-house", response=Removed)
def remove_house_spells(request: HttpRequest, campaign_id: int, body: Game) -> Removed:
    member = access.gm(request, campaign_id)
    return Removed(removed=authoring.remove_house_spells(member, require_system(member, body.system)))
