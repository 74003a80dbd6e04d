"""Secret spells on a character's printouts: marked where they are shown, and kept off the party's."""

from characters.engine.world import SECRET_SPELL, World


class WithoutSecrets(World):
    """The GM's world as it is printed for handing round, in which no secret spell can be seen."""

    def sees_spell(self, key: str) -> bool:
        return super().sees_spell(key) and not self.spells([key])[key].spell.secret


def named(world: World, key: str | None, name: str) -> str:
    """Returns the name of something that may come of a spell. A secret one is marked, or else withheld."""
    if not key:
        return name
    if not world.sees_spell(key):
        return SECRET_SPELL.capitalize()
    return f"{name} (secret)" if world.spells([key])[key].spell.secret else name
