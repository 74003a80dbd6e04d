"""Hurting and healing someone in their own game, whichever game the cause is of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from characters.engine import fighting
from characters.engine.play import Play
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from rulebook import words


def games_of(world: World, character: Character, *preferred: str) -> list[str]:
    """Returns the games in which a character can be hurt, with the preferred ones first."""
    return sorted(world.systems_of(character), key=lambda name: name not in preferred)


def hurt(play: Play, target: Character, game: str, amount: int, attacker: Character | None = None) -> str:
    """Deals damage, and returns the name of who or what took it. Only an `attacker`'s blow meets a shield."""
    with about(play, target.key):
        return all_systems()[game].take_damage(play, target, amount, attacker)


def heal(play: Play, target: Character, game: str, amount: int) -> None:
    with about(play, target.key):
        all_systems()[game].take_healing(play, target, amount)


def has_fallen(world: World, character: Character) -> bool:
    return bool(fighting.fallen(world, [character.key]))


def announce(play: Play, character: Character, *, had_fallen: bool, damage: int = 0) -> None:
    """Adds to the summary the damage that a character took and whether they fell, unless they are hidden."""
    news = [f"takes {words.figure(damage)} damage"] if damage else []
    if has_fallen(play, character) and not had_fallen:
        news.append("falls")
    if news and character.seen_as != Character.Visibility.HIDDEN:
        play.mentioned.add(character.key)
        play.news.append(f"{character.name} {words.listed(news)}.")


@contextmanager
def about(play: Play, key: str) -> Iterator[None]:
    """Makes the lines of working that are added inside the block about this key too, and so as secret as it is."""
    steps, said = play.table.steps, len(play.table.steps)
    yield
    steps[said:] = [replace(step, about=(*step.about, key)) for step in steps[said:]]
