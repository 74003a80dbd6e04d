"""Whom a panel offers as targets, and whom it starts with."""

from collections.abc import Iterable, Mapping
from typing import Any

from characters.engine import fighting
from characters.engine.world import World
from characters.models import Character
from characters.sheets.combat import recall
from characters.sheets.combat.picker import Chip


class Targets:
    """The targets for one actor. A `helpful` action, such as healing, has friends first instead of foes."""

    def __init__(self, world: World, actor: Character, *, helpful: bool = False) -> None:
        self.world, self.actor, self.helpful = world, actor, helpful
        self.fight = fighting.running(world) if fighting.is_fighting(world, actor) else None
        self.fighters = set(self.fight.characters if self.fight else ())
        party = world.approved()
        self.fallen = fighting.fallen(world, [each.key for each in party if each.key in self.fighters])
        self.offered = {each.pk: each for each in sorted(party, key=self._place)}

    def _place(self, character: Character) -> tuple[bool, ...]:
        """Sorts fighters first. Then help puts friends, the fallen and the actor first, and harm puts them last."""
        is_bystander, has_fallen = character.key not in self.fighters, character.key in self.fallen
        is_friend, is_actor = not fighting.are_foes(self.actor, character), character.key == self.actor.key
        if self.helpful:
            return is_bystander, not is_friend, not has_fallen, not is_actor
        return is_bystander, is_friend, has_fallen, is_actor

    def chips(self) -> list[Chip]:
        """Returns the targets with the likely ones first: the foes who stand, or for help the friends."""
        # A fighter with no character is taken for one of the GM's.
        are_likely = self.helpful == (self.actor.owner_id is None)
        chips = [Chip("named", name, name, likely=are_likely) for name in self.bare_names()]
        for each in self.offered.values():
            label = f"{each.name} (fallen)" if each.key in self.fallen else each.name
            chips.append(Chip("who", str(each.pk), label, each, self._is_likely(each)))
        return sorted(chips, key=lambda chip: not chip.likely)

    def _is_likely(self, character: Character) -> bool:
        if self.fight and character.key not in self.fighters:
            return False
        is_foe = fighting.are_foes(self.actor, character)
        return not is_foe if self.helpful else is_foe and character.key not in self.fallen

    def bare_names(self) -> list[str]:
        """Returns the fighters who have no character, and who are still standing."""
        fighters = self.fight.fighters if self.fight else ()
        return list(dict.fromkeys(each.name for each in fighters if not (each.character or each.down)))

    def last(self, same: Mapping[str, Any], *, harmful: bool) -> list[dict[str, Any]]:
        """Returns the targets to start with, as a request gives them.

        They are those of the actor's latest request with the `same` fields, such as the spell. Failing that, a
        `harmful` action gets the foe whom the actor aimed at last. Outside a fight, help starts with nobody.
        """
        if self.fight is None and not harmful:
            return []
        requests = [
            event.asked
            for event in recall.lately(self.world, self.actor, ("cast", "use-roll", "use-gimmick"))
        ]
        for asked in requests:
            if same.items() <= asked.items():
                return self._still_there(recall.targets_of(asked))
        aimed = (target for asked in requests for target in recall.targets_of(asked) if self._is_foe(target))
        return self._still_there([next(aimed, {})]) if harmful else []

    def _is_foe(self, target: Mapping[str, Any]) -> bool:
        if character := self.offered.get(target.get("character", 0)):
            return fighting.are_foes(self.actor, character)
        return target.get("name") in self.bare_names()

    def _still_there(self, targets: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        def is_there(target: dict[str, Any]) -> bool:
            if character := self.offered.get(target.get("character", 0)):
                key = character.key
                if self.fight is None:
                    return not fighting.fallen(self.world, [key])
                return key in self.fighters and (self.helpful or key not in self.fallen)
            return target.get("name") in self.bare_names()

        return list(filter(is_there, targets))
