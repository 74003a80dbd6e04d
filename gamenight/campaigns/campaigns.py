"""Setting a campaign up, and changing its games and options later."""

from typing import Annotated, Any, Literal

from django.conf import settings
from django.db import transaction
from pydantic import Field

from campaign import log, options
from campaign.membership import access
from campaign.models import Campaign, Member, User
from campaign.web import option_schema
from campaign.web.schemas import Body, Name
from rulebook import dice
from spells import writing
from spells.kinds import kind_of

ALL = list(settings.SPELLWRIGHT_SYSTEMS)
_SystemName: Any = Literal[tuple(ALL) or ("",)]

_Options: Any = option_schema.body_type()


class CampaignPatch(Body):
    name: Name = "Untitled"
    systems: Annotated[list[_SystemName], Field(min_length=1)] = ALL
    options: _Options = Field(default_factory=_Options)


class NewCampaign(CampaignPatch):
    name: Name
    house_spells: bool = True


@transaction.atomic
def create(user: User, body: NewCampaign) -> Member:
    """Creates a campaign with its starting spells, and returns `user` as its GM."""
    dice.require_plain([body.options.initiative_dice])
    campaign = Campaign.objects.create(
        name=body.name, systems=_in_order(body.systems), options=body.options.given()
    )
    member = Member.objects.create(campaign=campaign, user=user, role=Member.Role.GM)
    for system in ALL:
        # A game that is off is stocked too if it has house spells to leave out, or turning it on would add them.
        if system in campaign.systems or (not body.house_spells and _has_house_spells(system)):
            writing.stock(campaign, system, house_spells=body.house_spells)
    log.record(member, "campaign", f"{user.name} starts the campaign.")
    return member


def change(member: Member, body: CampaignPatch) -> None:
    """Changes the name, games and options. A game that is switched off keeps its spells and sheets, unseen."""
    with log.locked(member) as campaign:
        access.require_gm(member, "change the campaign")
        before, given = _settings_by_label(campaign), body.given()
        campaign.name = given.get("name", campaign.name)
        dice.require_plain([body.options.initiative_dice], [campaign.options.get("initiative_dice")])
        campaign.options = campaign.options | body.options.given()
        systems = _in_order(given.get("systems", campaign.systems))
        for system in set(systems) - set(campaign.systems):
            writing.stock(campaign, system, house_spells=True)
        campaign.systems = systems
        campaign.save(update_fields=["name", "options", "systems"])
        changes = [
            {"who": "", "text": f"{label}: {before[label]} → {value}", "secret": False}
            for label, value in _settings_by_label(campaign).items()
            if before.get(label, value) != value
        ]
        if changes:
            summary = f"{member.user.name} changes the campaign’s options."
            log.record(member, "campaign", summary, changes=changes)


def _has_house_spells(system: str) -> bool:
    return bool(kind_of(system).house_spells)


def _in_order(systems: list[str]) -> list[str]:
    return [system for system in ALL if system in systems]


def _settings_by_label(campaign: Campaign) -> dict[str, str]:
    values = options.in_force(campaign.systems, campaign.options)
    offered = options.offered(campaign.systems)
    worded = {option.label: option.worded(values[name]) for name, option in offered.items()}
    return {"Name": campaign.name, "Games": ", ".join(campaign.games.values()), **worded}
