"""Connects Sorcery’s sheets, actions and pages to the shared code."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db.models import Q

from characters.engine.play import Play
from characters.engine.systems import Gauge, Shortcut, Standing, System
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import answers, api, context, offers, party, permanent, schemas, sheets, views
from characters.sorcery.actions import ACTIONS, CAMPAIGN_ACTIONS
from characters.sorcery.actions.campaign import next_scene
from characters.sorcery.forms.npcs import NpcForm
from characters.sorcery.forms.sheets import CreateForm, EditForm, VeteranForm, on_paper
from characters.sorcery.lasting import SorceryScores
from characters.sorcery.requests import REQUESTS
from characters.sorcery.store import SHEETS
from rulebook.running import Running
from rulebook.sorcery import effects, gimmicks, labels, typical, vitals
from rulebook.sorcery.sheet import LABELS, Sheet
from rulebook.sorcery.spell import Spell
from rulebook.table import Table

# The most spells that a fight offers in a campaign without spellbooks.
MOST_SHORTCUTS = 30


class Sorcery(System[Sheet]):
    name = "sorcery"
    store = SHEETS
    sheet_body = schemas.SheetBody
    create_form = CreateForm
    edit_form = EditForm
    lasting = SorceryScores()
    veteran_body = schemas.Veteran
    veteran_form = VeteranForm
    npc_form = NpcForm
    actions = ACTIONS
    campaign_actions = CAMPAIGN_ACTIONS
    requests = REQUESTS
    learns_spells = True
    has_scenes = True
    highlights = {"awards": Q(kind="award-gp")}
    falls = {r"HP \d+ → 0": "knocked out"}
    gains = (labels.SORCERY_LEVEL, LABELS["pp_max"], LABELS["hp_max"], LABELS["resolve"])
    urls = views.URLS
    sheet_answer = answers.SorcerySheet
    routers = (api.router,)

    create = staticmethod(sheets.create)
    edit = staticmethod(sheets.edit)
    editable = staticmethod(sheets.editable)
    arrive = staticmethod(sheets.arrive)
    on_paper = staticmethod(on_paper)
    copy = staticmethod(sheets.copy)
    without_spells = staticmethod(sheets.without_spells)
    knows = staticmethod(offers.knows)
    could_learn = staticmethod(offers.could_learn)
    tab = staticmethod(context.tab)
    glance = staticmethod(context.glance)
    take_damage = staticmethod(party.take_damage)
    take_healing = staticmethod(party.take_healing)
    as_seen = staticmethod(permanent.as_seen)
    always_on = staticmethod(permanent.always_on)
    end_scene = staticmethod(next_scene)

    def whole(self, table: Table, sheet: Sheet) -> Sheet:
        return replace(vitals.rest(sheet), concentration=None)

    def fallen_as(self, sheet: Sheet) -> str:
        return "knocked out" if sheet.knocked_out else ""

    def spell_keys(self, sheet: Sheet) -> Iterable[str]:
        return list(dict.fromkeys(purchase.spell for purchase in sheet.purchases if purchase.spell))

    def unusual(self, world: World, sheet: Sheet) -> Iterable[str]:
        return typical.unusual(world.options(self.name), sheet)

    def in_brief(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        return [
            (
                "Sorcery",
                f"Level {sheet.level}, {sheet.pp_max} PP, {sheet.hp_max} HP, Resolve {sheet.resolve}",
            ),
            ("GP", f"{sheet.gp_total:,} earned, and {sheet.gp_free:,} of them free"),
        ]

    def scores(self, world: World, sheet: Sheet) -> Mapping[str, int | None]:
        return {"resolve": sheet.contest_score}

    def duration(self, spell: Spell) -> int | None:
        return {"instant": 0, "turns": spell.turns or 1}.get(spell.duration)

    def start_turn(self, play: Play, character: Character) -> None:
        after = effects.open_turn(play.table, party.of(play, [character.key]), character.key)
        always_on = permanent.gimmicks_of(play, character, after[character.key])
        play.put_all(SHEETS, gimmicks.regenerate(play.table, after, character.key, always_on).sheets)

    def end_turn(self, play: Play, character: Character) -> None:
        if play.sheet(SHEETS, character.key).concentration:
            party.put(play, effects.close_turn(party.of(play, [character.key]), character.key))

    def spells_ended(self, play: Play, ended: Sequence[Running]) -> None:
        if casters := {each.caster for each in ended if each.held}:
            play.put_all(SHEETS, effects.with_idle_casters_released(party.of(play, casters), ended).sheets)

    def standing(self, world: World, character: Character, sheet: Sheet) -> Standing:
        held = sheet.concentration
        return Standing(
            [Gauge("PP", sheet.pp, sheet.pp_max), Gauge("HP", sheet.hp, sheet.hp_max)],
            [f"Holding {held.name}"] if held and answers.knows_held(world, held) else [],
        )

    def shortcuts(self, world: World, character: Character, sheet: Sheet) -> list[Shortcut]:
        return [
            Shortcut(each.entry.name, "cast", each.entry.id)
            for each in offers.repertoire(world, sheet, MOST_SHORTCUTS)
        ]


SYSTEM = Sorcery()
