"""The forms that choose fighters, change one, and reveal some."""

import re
from typing import Any

from django import forms
from django.db.models import Q

from campaign.web import responses
from campaign.web.forms import BodyForm, Stepper
from campaign.web.schemas import Body
from characters.engine.action import Action
from characters.engine.faces import Named
from characters.engine.forms import COMMON, WorldForm, some_of
from characters.engine.world import World
from characters.models import Character
from gamenight.fights import copies, foes, roster, schemas, stages, turns
from gamenight.fights.store import name_of
from rulebook import names, words
from rulebook.fights import MOST_FIGHTERS, Fight

MOST_AWAY = 12
SEVERAL = re.compile(r"(\d{1,4}) *[×x*] +(.+)")


class FightForm(WorldForm):
    """The panel of one action on a fight."""

    action: Action
    template = "_form_panel.html"
    lead = button = ""
    omit = COMMON

    def __init__(self, data: Any, world: World, fight: Fight, **kwargs: Any) -> None:
        super().__init__(data, world=world, body_type=self.action.body, **kwargs)
        self.fight = fight
        self.arrange()

    def arrange(self) -> None:
        """Fits the fields and the lead to the fight."""


class RosterForm(FightForm):
    """Players' characters to tick, a count for each of the GM's, and names for anyone else."""

    action, template = roster.add, "gamenight/fights/_roster.html"
    others = forms.CharField(
        label="Anyone else",
        required=False,
        help_text="Names without a sheet, with commas between. “3 x Rat” makes three.",
    )
    together = forms.BooleanField(label="Copies share one initiative", required=False, initial=True)

    def arrange(self) -> None:
        fight = self.fight
        self.present = fight.characters
        self.names = copies.names_in(self.world, fight)
        self.copied = {each.original for each in fight.fighters} | {each.original for each in fight.departed}
        ticked_npcs = {pk for each in self.initial.get("characters", ()) if (pk := responses.number(each))}
        free = self._offered(ticked_npcs)
        players = [
            (each.pk, Named.of(each)) for each in free if each.owner_id and each.key not in self.present
        ]
        if players:
            ticked = [pk for pk, _ in players] if self.action is stages.prepare else []
            self.fields["players"] = some_of("Players’ characters", players, initial=ticked)
        self.npcs = sorted(
            (each for each in free if not each.owner_id), key=lambda each: names.sort_key(each.name)
        )
        for npc in self.npcs:
            self.fields[f"npc{npc.pk}"] = forms.IntegerField(
                label=npc.name,
                help_text="" if self._joins_in_person(npc) else "As numbered copies.",
                min_value=0,
                max_value=MOST_FIGHTERS,
                required=False,
                initial=1 if npc.pk in ticked_npcs else None,
                widget=Stepper({"placeholder": "0"}),
            )

    def _offered(self, ticked: set[int]) -> list[Character]:
        """Returns those in the scene, those ticked in the bestiary or copied in this fight, and the newest others."""
        is_copy = Q(owner=None) & copies.in_fights(self.world.campaign.pk)
        can_join = Q(archived=False, arriving=False) & ~is_copy
        sent = (responses.number(name.removeprefix("npc")) for name in self.data if name.startswith("npc"))
        away = self.world.characters.rows().filter(can_join, present=False).order_by("-pk")
        newest = list(away.values_list("pk", flat=True)[: MOST_AWAY + 1])
        self.has_more = len(newest) > MOST_AWAY
        chosen = Q(pk__in={*ticked, *filter(None, sent), *newest[:MOST_AWAY]})
        copied = Q(key__in=[key for key in self.copied if key])
        return self.world.characters.where(can_join & (Q(present=True) | chosen | copied))

    def _joins_in_person(self, npc: Character) -> bool:
        """Returns whether a count of 1 means the NPC itself, and not one more copy."""
        return npc.key not in self.present and npc.key not in self.copied

    def counts(self) -> list[forms.BoundField]:
        return [self[f"npc{npc.pk}"] for npc in self.npcs]

    def body_data(self) -> dict[str, Any]:
        typed = self.cleaned_data
        fighters: list[dict[str, Any]] = [{"character": pk} for pk in typed.get("players", ())]
        for npc in self.npcs:
            count = typed[f"npc{npc.pk}"]
            if count == 1 and self._joins_in_person(npc):
                fighters.append({"character": npc.pk})
            elif count:
                fighters.append({"character": npc.pk, "copies": count, "together": typed["together"]})
        for name in filter(None, (each.strip() for each in typed["others"].split(","))):
            if several := SEVERAL.fullmatch(name):
                fighters.append(
                    {"name": several[2], "copies": int(several[1]), "together": typed["together"]}
                )
            elif copies.numbered(name, 1, self.names) != copies.numbered(name, 1, ()):
                fighters.append({"name": name, "copies": 1})  # "Rat" joins Rat 1 and Rat 2 as Rat 3.
            else:
                fighters.append({"name": name})
        return {**super().body_data(), "fighters": fighters}


class NewFightForm(RosterForm):
    """It starts with every player's character."""

    action = stages.prepare


class FighterForm(BodyForm):
    body_type: type[Body] = schemas.FighterPatch
    omit = (*COMMON, "move", "fallen", "reveal_at_start", "add_condition", "remove_condition")


class RevealForm(FightForm):
    action, button = roster.reveal, "Reveal"

    def arrange(self) -> None:
        fight = self.fight
        when = "Once the fight starts" if fight.status == "prepared" else "From now on"
        self.lead = f"{when}, players can target them by name. They see none of their numbers."
        hidden = [each for each in fight.fighters if roster.can_be_revealed(self.world, fight, each)]
        foes = [each.id for each in hidden if not self.world.characters[each.character or ""].owner_id]
        choices = [(each.id, name_of(self.world, each)) for each in hidden]
        self.fields["fighters"] = some_of("Who is revealed", choices, initial=foes)


class RenameForm(FightForm):
    action = stages.rename

    def arrange(self) -> None:
        self.fields["name"].initial = self.fight.name


class EndForm(FightForm):
    action, button = stages.end, "End the fight"
    lead = "Its copies are archived. Any damage that waits stays on your screen."

    def arrange(self) -> None:
        if not any(system.has_scenes for system in turns.games(self.world)):
            del self.fields["end_scene"]


class ResetForm(FightForm):
    """It has only the questions that this fight raises, and may have none."""

    action, button = stages.reset, "Reset"
    lead = "Fresh copies replace the old ones, and the players’ characters stay as they are."
    asked = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)

    def arrange(self) -> None:
        blows = stages.damage_in(self.world, self.fight)
        if waits := words.listed(f"{each.what} for {each.target.name}" for each in blows):
            self.fields["damage"].initial = "drop"
            self.lead += f" Still waiting: {waits}."
        else:
            del self.fields["damage"]
        self.unanswered = stages.questions_in(self.world, self.fight)
        for event in self.unanswered:
            self.lead += f" “{event.summary.rstrip('.')}” still waits for an answer, and will be cancelled."
        in_person = foes.in_person(self.world, self.fight)
        if worn := [each for each in in_person if not foes.is_whole(self.world, each)]:
            self._offer("restore", "Restore to full health, with nothing spent or running", worn, worn)
        if seen := [each for each in in_person if each.visibility != Character.Visibility.HIDDEN]:
            revealed = [each for each in seen if each.visibility == Character.Visibility.NAME_ONLY]
            self._offer("hide", "Hide from the players", seen, revealed)

    def _offer(self, name: str, label: str, offered: list[Character], ticked: list[Character]) -> None:
        choices = [(each.pk, Named.of(each)) for each in offered]
        self.fields[name] = some_of(label, choices, initial=[each.pk for each in ticked])
