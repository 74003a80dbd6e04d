"""Puts a spell's parts on those whom it has reached. It is the same in every game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from characters.engine.kits import KITS, Blow
from characters.engine.play import Harm, Play
from characters.engine.world import UNSEEN, World
from characters.models import Character
from characters.sheets.effects import health, modifiers, repeats, running, settling, waiting
from rulebook.names import identity
from rulebook.parts import kinds, stats
from rulebook.parts.kinds import KINDS
from rulebook.parts.part import Part, Tally
from rulebook.refusal import Refusal
from rulebook.running import Running

# The most spells with parts that can be on one bearer.
MOST_BORNE = 50


@dataclass(frozen=True)
class Aim:
    """Someone whom a spell has reached. Without a `key` they have no sheet. With `won`, they lost a contest to it."""

    name: str
    key: str = ""
    won: bool = False

    @classmethod
    def at(cls, world: World, character: Character, *, won: bool = False) -> "Aim":
        if world.systems_of(character) and not character.archived:
            return cls(character.name, character.key, won)
        # The caster will bear the spell under this name, on a sheet that players may read.
        return cls(UNSEEN if character.seen_as == Character.Visibility.HIDDEN else character.name, "", won)


@dataclass
class Landing:
    """One cast's parts, on their way to its targets.

    `spell` is the cast as it would run on its caster, with all its parts. Where its game has left it running on
    a bearer, with an id above `since`, the parts join that. For any other bearer a copy is made.
    """

    play: Play
    spell: Running
    since: int
    waits: Literal["gm", "round", "never"] = "never"
    """What damage and healing that don't repeat wait for, in this game."""
    lines: list[str] = field(default_factory=list)
    """What landed on whom, for the result."""
    blows: list[Blow] = field(default_factory=list)
    _amounts: dict[int, int] = field(default_factory=dict)

    def land(self, reached: Sequence[Aim]) -> None:
        """Lands the parts on those whom the spell has reached, and the caster's own on the caster."""
        caster = Aim.at(self.play, self.play.actor)
        shares = {aim: [part for part in self.spell.parts if part.on == "target"] for aim in reached}
        own = next((aim for aim in reached if aim.key == caster.key), caster)
        shares[own] = [part for part in self.spell.parts if part.on == "caster" or own in shares]
        for aim, parts in shares.items():
            if parts:
                self._land_on(aim, [replace(part, on="target") for part in parts])

    def _hit(self, aim: Aim, tally: Tally) -> None:
        """Deals damage or healing that doesn't repeat, or has it wait."""
        play, spell = self.play, self.spell
        if not aim.key:
            return
        target = play.characters[aim.key]
        game = health.games_of(play, target, spell.system)[0]
        if tally.damage and (self.waits == "gm" or self._needs_the_gm(aim)):
            self.wait(aim, tally.damage)
        elif tally.damage and self._wounds_wait(aim):
            self.wait(aim, tally.damage, at_round_end=True)
        elif tally.damage:
            health.hurt(play, target, game, tally.damage)
            play.harms.append(Harm(play.actor_key, spell.spell, aim.key, tally.damage))
        if tally.healing and self.waits == "gm":
            self.wait(aim, tally.healing, "healing")
        elif tally.healing:
            health.heal(play, target, game, tally.healing)

    def wait(
        self,
        aim: Aim,
        amount: int,
        kind: Literal["damage", "healing", "parts"] = "damage",
        *,
        effect: int | None = None,
        at_round_end: bool = False,
    ) -> None:
        blow = waiting.blow_of(
            self.play, self.spell, aim.key, amount, kind=kind, effect=effect, at_round_end=at_round_end
        )
        waiting.leave(self.play, self.play.actor_key, [blow])
        self.blows.append(blow)

    def _land_on(self, aim: Aim, parts: list[Part]) -> None:
        for part in parts:
            self._announce(aim, part)
            if kinds.acts_once(part):
                tally = Tally()
                KINDS[part.kind].act(part, tally, self._amounts.get(part.number, 0))
                self._hit(aim, tally)
                for name in tally.cures if aim.key else ():
                    self._cure(aim.key, name)
        if staying := [part for part in parts if not kinds.acts_once(part)]:
            self._leave(aim, staying)

    def _announce(self, aim: Aim, part: Part) -> None:
        """Says what a part does to someone. Dice that don't repeat are rolled here, once for all targets."""
        table, about = self.play.table, [aim.key, self.spell.spell]
        if part.dice and not part.repeats:
            if part.number not in self._amounts:
                self._amounts[part.number], working = repeats.roll(table, part)
                if working:
                    table.say(f"Part {part.number}, {working}.", about=[self.spell.spell])
            part = replace(part, dice=self._amounts[part.number], times=1)
        text = f"On {aim.name}: {kinds.worded(part, self.spell.system)}"
        if KINDS[part.kind].is_harmful(part) and self._needs_the_gm(aim):
            text += ", once the GM allows it"
        self.lines.append(f"{text}.")
        table.say(f"{text}.", about=about, plain=f"{text}.")
        if aim.key and part.stat:
            has = modifiers.stats_of(self.play, self.play.characters[aim.key])
            if stats.key(part.stat) not in has:
                lack = f"{aim.name}’s sheet has nothing called {stats.label(part.stat).removeprefix('the ')}"
                table.say(f"{lack}, so that does nothing.", about=about)

    def _leave(self, aim: Aim, parts: list[Part]) -> None:
        effect = self._running_on(aim)
        if effect is None:
            return
        waits = self._needs_the_gm(aim)
        asked = tuple(part for part in parts if waits and KINDS[part.kind].is_harmful(part))
        loaded = replace(effect, parts=tuple(part for part in parts if part not in asked), asked=asked)
        running.change(self.play, effect, loaded)
        self._replace_earlier(loaded)
        borne = running.borne_by(self.play, loaded.bearer)
        if sum(bool(each.parts or each.asked) for each in borne) > MOST_BORNE:
            raise Refusal(
                "too-many-spells", f"{aim.name} can be under at most {MOST_BORNE} spells. End some first."
            )
        if asked:
            self.wait(aim, 0, "parts", effect=loaded.id)
        if loaded.follows_the_clock and repeats.repeating(loaded):
            settling.begin_repeats(self.play, [loaded], wounds_wait=self._wounds_wait(aim))

    def _running_on(self, aim: Aim) -> Running | None:
        """Returns this cast as it runs on someone, or None if it is over at once."""
        bearer, on = (aim.key, "") if aim.key else (self.play.actor_key, aim.name)
        for effect in self._copies(bearer, on):
            if effect.id > self.since:
                return effect
        if 0 in (self.spell.turns, self.spell.rounds) or self.play.characters[bearer].archived:
            return None
        effect_id = self.spell.id or self.play.table.serial()
        effect = replace(self.spell, id=effect_id, bearer=bearer, on=on, parts=())
        running.add(self.play, effect)
        return effect

    def _copies(self, bearer: str, on: str) -> Iterator[Running]:
        """Yields this spell from this caster, as it runs on one target."""
        for each in running.borne_by(self.play, bearer):
            is_same = (each.spell, each.caster) == (self.spell.spell, self.spell.caster)
            if is_same and identity(each.on) == identity(on) and not each.area:
                yield each

    def _replace_earlier(self, new: Running) -> None:
        """Takes the earlier cast off this bearer. A shield stands, and only loses its parts."""
        for old in list(self._copies(new.bearer, new.on)):
            if old.id == new.id or not (old.parts or old.asked):
                continue
            text = f"This replaces the earlier {old.name}."
            self.play.table.say(text, about=[old.bearer, old.about], plain=text)
            before = running.everything(self.play)
            running.keep(self.play, before, [each for each in before if each != old])
            if old.shield:
                running.add(self.play, replace(old, parts=(), asked=()))

    def _cure(self, key: str, name: str) -> None:
        """Ends a character's conditions of this name, and the spells that have it or give such a condition."""

        def is_cured(effect: Running) -> bool:
            called = [effect.name, *(part.name for part in effect.parts if part.kind == "condition")]
            is_on_them = effect.bearer == key and not effect.on and effect.id <= self.since
            return is_on_them and identity(name) in map(identity, called)

        running.end(self.play, is_cured, "is cured")
        kit = self.play.state(KITS, key)
        others = [each for each in kit.conditions if identity(each.name) != identity(name)]
        for each in kit.conditions:
            if each not in others:
                text = f"{self.play.characters[key].name} is no longer {each.name}."
                self.play.table.say(text, about=[key], plain=text)
        self.play.put(KITS, key, kit.with_conditions(key, others))

    def _needs_the_gm(self, aim: Aim) -> bool:
        """Whether harm to them is a player's doing to another's character, with no contest won."""
        if self.play.by_gm or aim.won or not aim.key:
            return False
        return self.play.characters[aim.key].owner_id != self.play.actor.owner_id

    def _wounds_wait(self, aim: Aim) -> bool:
        return self.waits == "round" and aim.key != self.spell.caster
