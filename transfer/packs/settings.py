"""What every campaign has and a pack can only change: the options, and the Bridge Hack's deities, temples and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from campaign import options
from campaign.errors import Conflict
from campaign.models import Campaign
from campaign.web import option_schema
from characters.engine.systems import all_systems
from transfer.packs.contents import Pack
from transfer.packs.things import Thing
from transfer.parts.bridge import LISTS
from transfer.reading import Damaged, Json

GAME, OPTIONS = "bridge", "options"
LORE = {"deity": "deities", "temple": "temples", "word": "words"}
KINDS = (*LORE, OPTIONS)


@dataclass(frozen=True)
class Setting:
    """The fields of one thing before an import, and as the import left them."""

    id: str
    name: str
    was: dict[str, Any]
    became: dict[str, Any]


def edited_lore(campaign: Campaign, kind: str) -> dict[str, Json]:
    """Returns the deities, temples or words that differ from a new campaign's, by card or slug."""
    listed = LISTS[LORE[kind]]
    held = listed.held(campaign) if GAME in campaign.systems else {}
    return {key: row for key, row in held.items() if row != listed.first[key]}


def things(campaign: Campaign, pack: Pack) -> Iterator[Thing]:
    for kind, name in LORE.items():
        if GAME in campaign.systems and getattr(pack.file, name):
            column, first, held = LISTS[name].column, LISTS[name].first, LISTS[name].held(campaign)
            for item in getattr(pack.file, name):
                theirs = dict(item)
                key, title = theirs[column], theirs.get("title") or theirs["name"]
                yield Thing(f"{kind}:{key}", title, item, theirs, campaign, held[key], first[key])
    if pack.file.options:
        ours, defaults = _read(campaign, OPTIONS), options.in_force(campaign.systems, {})
        theirs = {name: value for name, value in pack.file.options.given().items() if name in ours}
        yield Thing(OPTIONS, "Options", None, theirs, campaign, ours, defaults, worded=_worded_options)


def write(campaign: Campaign, written: Sequence[Thing]) -> list[Setting]:
    """Writes them, and returns what an undo needs."""
    settings = []
    for thing in written:
        was, became = ({name: side[name] for name in thing.differing} for side in (thing.ours, thing.theirs))
        _store(campaign, thing.id, became)
        settings.append(Setting(thing.id, thing.name, was, became))
    return settings


def take_back(campaign: Campaign, setting: Setting) -> None:
    now = _read(campaign, setting.id)
    if any(now.get(name, value) != value for name, value in setting.became.items()):
        what = "The options have" if setting.id == OPTIONS else f"{setting.name} has"
        raise Conflict("later-action", f"{what} been edited since this import. Edit that back first.")
    _store(campaign, setting.id, setting.was)


def check(setting: Setting) -> None:
    """Refuses a setting from a campaign's file that an undo couldn't store."""
    kind, _, key = setting.id.partition(":")
    if setting.id == OPTIONS:
        option_schema.body_type().model_validate(setting.was)
    elif kind in LORE and key in LISTS[LORE[kind]].first and LISTS[LORE[kind]].column not in setting.was:
        LISTS[LORE[kind]].part.model_validate(LISTS[LORE[kind]].first[key] | setting.was)
    else:
        raise Damaged("There is no such setting.", "id")


def _read(campaign: Campaign, name: str) -> Json:
    if name == OPTIONS:
        return options.in_force(campaign.systems, campaign.options)
    return next(iter(_row(campaign, name).values()), {})


def _store(campaign: Campaign, name: str, fields: Json) -> None:
    if name == OPTIONS:
        campaign.options = campaign.options | fields
        campaign.save(update_fields=["options"])
    else:
        _row(campaign, name).update(**fields)


def _row(campaign: Campaign, name: str) -> QuerySet[Model]:
    kind, _, key = name.partition(":")
    listed = LISTS[LORE[kind]]
    return listed.model._default_manager.filter(campaign=campaign, **{listed.column: key})


def _worded_options(values: Json) -> dict[str, object]:
    offered = options.offered(all_systems())
    return {offered[name].label: offered[name].worded(value) for name, value in values.items()}
