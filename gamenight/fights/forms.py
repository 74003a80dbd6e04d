"""The forms that choose fighters, change one, and reveal some."""

import re
from typing import Any

from django import forms
from django.db.models import Q

from campaign.web import responses
from campaign.web.forms import BodyForm, Stepper
from campaign.web.schemas import Body
from characters.engine.faces import Named
from characters.engine.forms import WorldForm, some_of
from characters.models import Character
from characters.sheets.combat.schemas import ConditionBody
from gamenight.fights import copies, foes, roster, schemas, stages, turns
from gamenight.fights.store import name_of
from rulebook import names
from rulebook.fights import MOST_FIGHTERS, Fight, Fighter

COMMON = ("by_hand", "secret", "overrule")
MOST_AWAY = 12
SEVERAL = re.compile(r"(\d{1,4}) *[×x*] +(.+)")


class RosterForm(WorldForm):
    """Players' characters to tick, a count for each of the GM's, and names for anyone else."""

    omit = COMMON
    others = forms.CharField(
        label="Anyone else",
        required=False,
        help_text="Names without a sheet, with commas between. “3 x Rat” makes three.",
    )
    together = forms.BooleanField(label="Copies share one initiative", required=False, initial=True)

    def __init__(self, *args: Any, fight: Fight | None = None, **kwargs: Any) -> None:
        """`fight` is the one that they join. A new one starts with every player's character."""
        super().__init__(*args, body_type=schemas.AddFighters if fight else schemas.NewFight, **kwargs)
        self.present = fight.characters if fight else []
        self.names = copies.names_in(self.world, fight) if fight else []
        self.copied = _originals(fight) if fight else set()
        ticked_npcs = {pk for each in self.initial.get("characters", ()) if (pk := responses.number(each))}
        free = self._offered(ticked_npcs)
        players = [
            (each.pk, Named.of(each)) for each in free if each.owner_id and each.key not in self.present
        ]
        if players:
            ticked = [] if fight else [pk for pk, _ in players]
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


def _originals(fight: Fight) -> set[str | None]:
    return {each.original for each in fight.fighters} | {each.original for each in fight.departed}


class FighterForm(BodyForm):
    body_type: type[Body] = schemas.FighterPatch
    omit = (*COMMON, "move", "fallen", "reveal_at_start", "add_condition", "remove_condition")

    def __init__(self, *args: Any, fighter: Fighter, **kwargs: Any) -> None:
        super().__init__(
            *args, initial={"initiative": fighter.initiative, "modifier": fighter.modifier}, **kwargs
        )


class ConditionForm(BodyForm):
    body_type: type[Body] = ConditionBody


class RevealForm(WorldForm):
    body_type: type[Body] = schemas.Reveal
    omit = COMMON

    def __init__(self, *args: Any, fight: Fight, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hidden = [each for each in fight.fighters if roster.can_be_revealed(self.world, fight, each)]
        foes = [each.id for each in hidden if not self.world.characters[each.character or ""].owner_id]
        choices = [(each.id, name_of(self.world, each)) for each in hidden]
        self.fields["fighters"] = some_of("Who is revealed", choices, initial=foes)


class RenameForm(BodyForm):
    body_type: type[Body] = schemas.FightPatch
    omit = COMMON


class EndForm(WorldForm):
    body_type: type[Body] = schemas.EndFight
    omit = COMMON

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not any(system.has_scenes for system in turns.games(self.world)):
            del self.fields["end_scene"]


class ResetForm(WorldForm):
    """It has only the questions that this fight raises, and may have none."""

    body_type: type[Body] = schemas.ResetFight
    omit = COMMON
    asked = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, fight: Fight, **kwargs: Any) -> None:
        super().__init__(*args, initial={"damage": "drop"}, **kwargs)
        self.blows = stages.damage_in(self.world, fight)
        if not self.blows:
            del self.fields["damage"]
        in_person = foes.in_person(self.world, fight)
        if worn := [each for each in in_person if not foes.is_whole(self.world, each)]:
            self._offer("restore", "Restore to full health, with nothing spent or running", worn, worn)
        if seen := [each for each in in_person if each.visibility != Character.Visibility.HIDDEN]:
            revealed = [each for each in seen if each.visibility == Character.Visibility.NAME_ONLY]
            self._offer("hide", "Hide from the players", seen, revealed)

    def _offer(self, name: str, label: str, offered: list[Character], ticked: list[Character]) -> None:
        choices = [(each.pk, Named.of(each)) for each in offered]
        self.fields[name] = some_of(label, choices, initial=[each.pk for each in ticked])
