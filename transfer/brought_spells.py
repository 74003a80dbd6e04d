"""The spells that an arriving character brings: matched by name with the campaign's, or else added as drafts.

This runs under the campaign's lock, so spells are looked up and written many at a time.
"""

from collections import Counter
from collections.abc import Container, Mapping

from django.db.models import QuerySet

from campaign.text import folded
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.models import Character
from rulebook import limits, words
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import SpellText, kind_of
from spells.models import Spell
from transfer.features import warn


def settle(play: Play, system: str, texts: Mapping[str, SpellText], secret: Container[str]) -> dict[str, str]:
    """Returns the campaign's key for each of a file's spells.

    A new spell is secret if it was secret in the file, or if the character is concealed.
    """
    catalogue = entries.catalogue(play.member, system)
    found = entries.each_named(catalogue, (text.name for text in texts.values()))
    texts = _told_apart(catalogue, texts, found)
    keys = {}
    for key, text in texts.items():
        if entry := found[text.name]:
            keys[key] = play.remember([entry])[0].key
            _compare(play, entry, text)
    is_concealed = play.state(PEOPLE, play.actor_key).visibility != Character.Visibility.OPEN
    for is_secret in (False, True):
        new = [key for key in texts if key not in keys and (is_concealed or key in secret) == is_secret]
        if new:
            drafts = [texts[key] for key in new]
            made = writing.create(
                play.campaign, system, drafts, approved=False, author=play.member.user, secret=is_secret
            )
            keys.update(zip(new, (spell.key for spell in made), strict=True))
    play.spells(keys.values())
    return keys


def _told_apart(
    catalogue: QuerySet[Spell], texts: Mapping[str, SpellText], found: dict[str, Entry | None]
) -> dict[str, SpellText]:
    """Renames each spell whose name clashes with an earlier one's, as "Bolt (2)". Adds new names to `found`."""

    def identity(name: str) -> str:
        if name not in found:
            found[name] = entries.named(catalogue, name)
        entry = found[name]
        return entry.key if entry else folded(name)

    distinct, taken, repeats = {}, set(), Counter[str]()
    for key, text in texts.items():
        name, stem = text.name, text.name[: limits.NAME - 8]
        while identity(name) in taken:
            repeats[folded(stem)] += 1
            name = f"{stem} ({repeats[folded(stem)] + 1})"
        taken.add(identity(name))
        distinct[key] = text.model_copy(update={"name": name})
    return distinct


def _compare(play: Play, entry: Entry, text: SpellText) -> None:
    kind = kind_of(entry.spell.system)
    here, brought = (
        {**dict(kind.facts(each)), "Description": each.description} for each in (entry.text, text)
    )
    if differing := [label for label in here | brought if here.get(label) != brought.get(label)]:
        where = words.listed(differing)
        warn(play, f"{entry.name} differs in this campaign ({where}), whose version is used.")
