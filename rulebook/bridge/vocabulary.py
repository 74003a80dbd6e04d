"""The verbs and nouns that spells are made of, and the successes that they suggest to the GM."""

from dataclasses import dataclass

from rulebook.names import identity, spelling
from rulebook.refusal import Refusal
from rulebook.words import listed

LEAST_NEEDED, MOST_NEEDED = 1, 4
NEEDED = range(LEAST_NEEDED, MOST_NEEDED + 1)


@dataclass(frozen=True)
class Word:
    """A verb or a noun. Its `key` stays when the GM renames it; only verbs suggest successes."""

    key: str
    name: str
    suggests: int = 0


VERBS = (
    Word("sense", "Sense", 1),
    Word("enhance", "Enhance", 2),
    Word("diminish", "Diminish", 2),
    Word("control", "Control", 3),
)
NOUNS = (
    Word("body", "Body"),
    Word("mind", "Mind"),
    Word("matter", "Matter"),
    Word("energy", "Energy"),
    Word("magic", "Magic"),
)


@dataclass(frozen=True)
class Phrase:
    """What a player asks for, with the number of successes that it suggests."""

    verb: Word
    noun: Word
    far: bool
    suggested: int

    def __str__(self) -> str:
        return f"{self.verb.name} {self.noun.name}" + (" at Far-Away range" if self.far else "")


@dataclass(frozen=True)
class Vocabulary:
    """A campaign's words of magic. `far` is the further successes that Far-Away range suggests."""

    verbs: tuple[Word, ...] = VERBS
    nouns: tuple[Word, ...] = NOUNS
    far: int = 1

    def phrase(self, verb: str, noun: str, far: bool = False) -> Phrase:
        """Each word is given by its key or by the campaign's name for it."""
        action = _find(self.verbs, verb, "verb")
        suggested = action.suggests + (self.far if far else 0)
        return Phrase(action, _find(self.nouns, noun, "noun"), far, min(suggested, MOST_NEEDED))


def _find(words: tuple[Word, ...], text: str, kind: str) -> Word:
    if found := next((word for word in words if word.key == spelling(text)), None):
        return found
    spellings = {spelling(word.name): word for word in words}
    lookalikes = {identity(word.name): word for word in words}
    if found := spellings.get(spelling(text)) or lookalikes.get(identity(text)):
        return found
    names = listed((word.name.lower() for word in words), "or")
    raise Refusal(f"bad-{kind}", f"“{text[:40]}” isn’t a {kind} of magic. Choose {names}.")
