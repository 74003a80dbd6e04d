from dataclasses import replace

from campaign.bodies import Amount, Body, Id
from campaign.prepared import prepared
from characters.action import Action, ActionBody, Outcome
from characters.addresses import Addresses
from characters.luck import models
from characters.parts import Asked
from characters.stores import Said, SheetStore
from characters.systems import AmountKind, System
from characters.tables import reader, save_items
from rulebook.luck.sheet import Sheet, wish

from characters.actions import requests

read = reader({"token": (models.Token, "purse_id", {"name": "name"})})


@prepared
def purses(ids):
    return models.Purse.objects.filter(pk__in=ids).values_list("pk", "luck")


class Purses(SheetStore):
    kind = "luck"
    state = Sheet

    def load(self, characters):
        keys = {each.pk: each.key for each in characters}
        tokens = read(list(keys))
        return {
            keys[pk]: Sheet(luck, tuple(row["name"] for owner, _, row in tokens if owner == pk))
            for pk, luck in purses(list(keys))
        }

    def save(self, world, character, before, after):
        models.Purse(character=character, luck=after.luck).save()
        old = before.tokens if before else ()
        save_items(models.Token, {"purse_id": character.pk}, old, after.tokens, lambda name: {"name": name})

    def delete(self, character):
        models.Purse.objects.filter(pk=character.pk).delete()

    def readout(self, world, state):
        return {"Luck": state.luck, "Tokens": [Said(name) for name in state.tokens]}


SHEETS = Purses()


class SheetBody(Body):
    luck: Amount = 3


class Wish(ActionBody):
    spell: Id


def make_wish(play, body):
    entry = play.spell(body.spell, "luck")
    play.put(SHEETS, play.actor_key, wish(play.table, play.sheet(SHEETS), entry.rules))
    return Outcome(f"{play.actor.name} wishes on {entry.name} ({entry.wording.tagline}).")


def dawn(play, body):
    play.put_all(SHEETS, {key: replace(sheet, luck=3) for key, sheet in play.sheets(SHEETS).items()})
    return Outcome("Dawn breaks.")


def beg(play, body):
    return requests.submit(play, "luck", "luck", "1 luck", amount=1)


class MoreLuck(AmountKind):
    def title(self, play, amount):
        return f"{amount} luck"

    def grant(self, play, asked: Asked, entry, terms):
        sheet = play.sheet(SHEETS)
        play.put(SHEETS, play.actor_key, replace(sheet, luck=sheet.luck + asked.amount))


class Luck(System):
    name = "luck"
    store = SHEETS
    sheet_body = veteran_body = SheetBody
    actions = (Action("wish", "Wish", Wish, make_wish, rolls=True), Action("beg", "Beg", ActionBody, beg))
    table_actions = (Action("dawn", "Dawn", ActionBody, dawn, gm_only=True),)
    requests = {"luck": MoreLuck()}

    def create(self, play, body):
        return Sheet(body.luck)

    arrive = create

    def edit(self, play, sheet, body):
        return replace(sheet, **body.given())

    def editable(self, sheet):
        return {"luck": sheet.luck}

    def copy(self, play, sheet):
        return sheet

    def spell_keys(self, sheet):
        return ()

    def show(self, world, character, sheet):
        return {"luck": sheet.luck, "tokens": list(sheet.tokens)}

    def tab(self, world, character, sheet):
        return {"sheet": sheet, "do": Addresses(character, "luck"), "charms": world.catalogue("luck")}

    def glance(self, world, character, sheet):
        return {"sheet": sheet}


SYSTEM = Luck()
