"""Brings a file that an older version wrote up to the present one."""

from django.db.models import Q

from campaign.models import Campaign
from campaign.spool import Shelf, Spool
from characters.engine import format_3
from characters.models import Character
from gamenight.fights.models import Fighter
from transfer.formats import CampaignFile, CharacterFile
from transfer.reading import Json, crashing, read_each

MISSHAPEN = "This isn’t laid out as its format was."


def campaign(file: CampaignFile) -> CampaignFile:
    """Returns a campaign's file of format 1 or 2 as one of format 3."""
    secret = {serial for found in read_each("events", file.events, _cast_in_secret) for serial in found}
    combat = file.features.get("combat", {})
    kits = combat.get("states", Shelf())

    @crashing(MISSHAPEN)
    def character_upgraded(row: Json) -> Json:
        key = row["key"]
        kit = kits.get(key, {})
        for kind, state in {"combat": kit, **row["sheets"]}.items():
            format_3.move_state(kind, key, state, kit, secret)
        if kit:
            kits[key] = kit
        return row

    @crashing(MISSHAPEN)
    def event_upgraded(event: Json) -> Json:
        if event.get("snapshots"):
            event["snapshots"] = format_3.snapshots(event["snapshots"], secret)
        if event.get("pause") and event.get("system") == "cosmos":
            format_3.move_pins(event["pause"].get("pins", {}), secret)
        return event

    characters = Spool(read_each("characters", file.characters, character_upgraded))
    events = Spool(read_each("events", file.events, event_upgraded))
    features = file.features | ({"combat": combat | {"states": kits}} if kits else {})
    return file.model_copy(update={"characters": characters, "events": events, "features": features})


def character(file: CharacterFile) -> None:
    """Removes the fields that have left the sheets since format 1. A character's file had nothing in them."""
    for kind, sheet in file.sheets.items():
        for field in format_3.MOVED.get(kind, ()):
            sheet.pop(field, None)


def send_away_kept_foes(imported: Campaign) -> None:
    """For a file that doesn't say who is present: the hidden NPCs whom its fights hold back are not."""
    fighters = Fighter.objects.filter(fight__campaign=imported, in_lineup=False).exclude(
        fight__status="ended"
    )
    waits = Q(pk__in=fighters.values("character")) | Q(pk__in=fighters.values("original"))
    fighting = fighters.filter(fight__status="running", character__isnull=False).values("character")
    hidden = Character.objects.filter(campaign=imported, played_by="", visibility=Character.Visibility.HIDDEN)
    hidden.filter(waits).exclude(pk__in=fighting).update(present=False)


@crashing(MISSHAPEN)
def _cast_in_secret(event: Json) -> list[int]:
    is_secret = (event.get("kind"), event.get("audience")) == ("cast", "gm") and not event.get("insider")
    return list(format_3.cast_in_secret(event.get("snapshots") or ())) if is_secret else []
