"""Connects Cosmos’s sheets, actions and pages to the shared code."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Member
from characters.cosmos import answers, best_way, context, models, reading, schemas, sheets, write_ups
from characters.cosmos.actions import ACTIONS, CAMPAIGN_ACTIONS
from characters.cosmos.actions.campaign import pass_time
from characters.cosmos.forms.npcs import NpcForm
from characters.cosmos.forms.sheets import CreateForm, EditForm, VeteranForm, on_paper
from characters.cosmos.lasting import CosmosScores
from characters.cosmos.requests import REQUESTS
from characters.cosmos.schools import api as schools_api
from characters.cosmos.schools import views as schools_views
from characters.cosmos.store import SHEETS, spell_keys
from characters.cosmos.timelines import views as timelines
from characters.engine import fighting
from characters.engine.play import Play
from characters.engine.systems import System
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import settling
from rulebook.cosmos import awakening, body, shields, typical
from rulebook.cosmos.party import Party
from rulebook.cosmos.sheet import Sheet
from rulebook.cosmos.spell import Spell
from rulebook.parts import stats
from rulebook.table import Table


class Cosmos(System[Sheet]):
    name = reading.SYSTEM
    store = SHEETS
    sheet_body = schemas.SheetBody
    create_form = CreateForm
    edit_form = EditForm
    lasting = CosmosScores()
    veteran_body = schemas.VeteranBody
    veteran_form = VeteranForm
    npc_form = NpcForm
    actions = ACTIONS
    campaign_actions = CAMPAIGN_ACTIONS
    learns_spells = True
    requests = REQUESTS
    highlights = {
        "dice": Q(result__outcome="critical") | Q(result__outcome="fumble"),
        "spells": Q(kind="study", result__works=True),
        "awards": Q(kind="grant-downtime"),
    }
    falls = {"Condition: conscious → unconscious": "knocked out", r"Condition: \w+ → dead": "killed"}
    gains = ("Maximum FOR", "MAGIC")
    urls = (*schools_views.URLS, *timelines.URLS, *best_way.URLS)
    sheet_answer = answers.CosmosSheet
    routers = (schools_api.router, timelines.router, best_way.router)

    create = staticmethod(sheets.create)
    edit = staticmethod(sheets.edit)
    editable = staticmethod(sheets.editable)
    arrive = staticmethod(sheets.arrive)
    on_paper = staticmethod(on_paper)
    noted_spell = staticmethod(write_ups.noted_spell)
    copy = staticmethod(sheets.copy)
    without_spells = staticmethod(sheets.without_spells)
    tab = staticmethod(context.tab)
    glance = staticmethod(context.glance)
    controls = staticmethod(context.controls)
    standing = staticmethod(context.standing)
    shortcuts = staticmethod(context.shortcuts)
    why_not_yet = staticmethod(context.why_not_yet)
    end_fight = staticmethod(settling.land_wounds)
    spell_keys = staticmethod(spell_keys)

    def has_spell(self, sheet: Sheet, key: str) -> bool:
        return sheet.record(key).standing != "unknown"

    def knows(self, world: World, sheet: Sheet, spells: QuerySet[Any]) -> Q:
        return Q(key__in=sheet.known)

    def could_learn(self, world: World, sheet: Sheet, spells: QuerySet[Any]) -> Q:
        """Asks only for MAGIC, since a medium can forget spells to make room."""
        return Q(level__lte=sheet.magic or 0) & ~Q(key__in=sheet.known)

    def has_gains(self, sheet: Sheet) -> bool:
        return bool(sheet.records or sheet.downtime or sheet.notebook)

    def unusual(self, world: World, sheet: Sheet) -> Iterable[str]:
        return typical.unusual(sheet)

    def in_brief(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        scores = {**sheet.profile.scores, "FOR": sheet.for_max}
        return [
            ("Scores", ", ".join(f"{name}\N{NO-BREAK SPACE}{value}" for name, value in scores.items())),
            ("Skills", ", ".join([awakening.rank(sheet.magic), *map(str, sheet.skills)])),
        ]

    def scores(self, world: World, sheet: Sheet) -> Mapping[str, int | None]:
        scores: dict[str, int | None] = {name.lower(): score for name, score in sheet.current.items()}
        skills = {stats.key(stats.SKILL + skill.name): None for skill in sheet.skills}
        of_a_medium = {} if sheet.magic is None else {"cast": None, f"{stats.SKILL}magic": None}
        return {**scores, **skills, **of_a_medium}

    def duration(self, spell: Spell) -> int | None:
        return None if spell.permanent else spell.duration_base

    def whole(self, table: Table, sheet: Sheet) -> Sheet:
        return body.whole(sheet)

    def fallen_as(self, sheet: Sheet) -> str:
        return "" if sheet.conscious else body.condition(sheet)

    def end_round(self, play: Play) -> None:
        pass_time(play, rounds=1)

    def loose_ends(self, world: World) -> Sequence[Any]:
        waiting = reading.blasts(world)
        return [{"caster": caster.name, "blast": context.blast(vars(blast))} for caster, blast in waiting]

    def loose_end_rows(self, member: Member) -> QuerySet[Any]:
        return models.Blast.objects.filter(medium__character__campaign_id=member.campaign_id)

    def take_damage(self, play: Play, character: Character, amount: int, attacker: Character | None) -> str:
        """Deals damage to the target's body, or a blow to the outermost shield that keeps its attacker out."""
        if attacker:
            party = Party(reading.around(play, character.key))
            if shield := shields.against_a_blow(party, attacker.key, character.key):
                shields.wear(play.table, party, shield.id, amount)
                reading.store(play, party)
                return f"a shield around {character.name}"
        play.put(SHEETS, character.key, body.wound(play.table, reading.medium(play, character.key), amount))
        return character.name

    def take_healing(self, play: Play, character: Character, amount: int) -> None:
        who = reading.medium(play, character.key)
        if who.sheet.dead:
            text = f"{who.name} is dead, and past healing."
            play.table.say(text, body.RULE, about=[who.key], plain=text)
        else:
            play.put(SHEETS, who.key, body.mend(play.table, who, amount))

    def start_round(self, play: Play) -> None:
        """Frees every medium as a fight starts, since the last one may have ended on this round of the clock."""
        fight = fighting.running(play)
        if fight and fight.round == 1:
            busy = (who for who in reading.timed(play) if who.sheet.busy_until > play.campaign.rounds)
            play.put_all(SHEETS, {who.key: replace(who.sheet, busy_until=0) for who in busy})


SYSTEM = Cosmos()
