"""A Cosmos character's state, and what can be read off it."""

from dataclasses import dataclass, replace
from typing import Literal

from rulebook.cosmos import labels
from rulebook.cosmos.scores import Profile, Skill
from rulebook.cosmos.spell import Book, Spell
from rulebook.dice import Dice
from rulebook.names import identity, spelling
from rulebook.sheet_fields import sheet_field

Standing = Literal["unknown", "studying", "known", "ready"]
Method = Literal["known", "school", "invention"]
Origin = Literal["", "alone", "school"]

AVERAGE = Profile()
HUMAN = Dice(3)


@dataclass(frozen=True)
class Wounds:
    """Points lost."""

    endurance: int = 0
    dexterity: int = 0
    strength: int = 0


@dataclass(frozen=True)
class Record:
    """A medium's history with one spell. It outlasts forgetting, so that failures and locks are kept.

    `method`, `instructor`, `edu_save` and `forget` are the terms of a study that the GM approved. `waived`
    names associated skills that this medium does without. `locked` is in rounds left.
    """

    spell: str
    standing: Standing = "unknown"
    method: Method = "known"
    instructor: int = 0
    edu_save: bool = True
    forget: tuple[str, ...] = ()
    failures: int = 0
    waived: tuple[str, ...] = ()
    locked: int = 0

    @property
    def known(self) -> bool:
        return self.standing in ("known", "ready")


@dataclass(frozen=True)
class Note:
    """A spell that waits to be written up: an undisciplined one, or the weaker yield of an invention.

    `level` is the highest that the weaker spell may have, and 0 for an undisciplined one.
    """

    id: int
    text: str
    level: int = 0


@dataclass(frozen=True)
class Blast:
    """A fumble's explosion, kept on its caster's sheet until the GM says who else was in range."""

    id: int
    damage: int
    radius_m: int


@dataclass(frozen=True)
class Sheet:
    """A character. `magic` is None unless they are a medium.

    `out_cold` is the rounds of unconsciousness left from a fumble, and `erased` marks a traveller who ceased
    to exist. `rested` is hours toward the next point of FOR, and `mending` toward the next day of healing.
    `downtime` is days that the GM has granted, and
    `shared_days` is days of FOR training that spell study may still run alongside. `uses` counts casts that
    worked since the last training roll; `training_failures` were made at a FOR of `training_for`.

    In a fight, `busy_until` is the clock's first round in which they can cast again.
    """

    profile: Profile = AVERAGE
    for_max: int = 7
    for_now: int = 7
    magic: int | None = None
    skills: tuple[Skill, ...] = ()
    species: Dice = HUMAN
    wounds: Wounds = Wounds()
    out_cold: int = 0
    erased: bool = False
    rested: float = 0
    records: tuple[Record, ...] = ()
    notebook: tuple[Note, ...] = ()
    origin: Origin = ""
    school: str = sheet_field("", labels.SCHOOL, laid_out=True)
    color: str = sheet_field(
        "", labels.COLOR, "The flash of spells that have no color of their own.", laid_out=True
    )
    founded: str = ""
    downtime: int = 0
    shared_days: int = 0
    days_studied: int = 0
    school_days: int = 0
    uses: int = 0
    training_for: int = 0
    training_failures: int = 0
    blasts: tuple[Blast, ...] = ()
    busy_until: int = 0
    mending: float = 0

    @property
    def current(self) -> dict[str, int]:
        """The seven characteristics as they stand, wounds and spent FOR taken off."""
        lost = {"END": self.wounds.endurance, "DEX": self.wounds.dexterity, "STR": self.wounds.strength}
        scores = {name: max(0, score - lost.get(name, 0)) for name, score in self.profile.scores.items()}
        return scores | {"FOR": self.for_now}

    @property
    def dead(self) -> bool:
        return self.erased or not any(self._body)

    @property
    def conscious(self) -> bool:
        return all(self._body) and not self.out_cold and not self.erased

    @property
    def _body(self) -> tuple[int, int, int]:
        current = self.current
        return current["END"], current["DEX"], current["STR"]

    @property
    def known(self) -> tuple[str, ...]:
        return tuple(record.spell for record in self.records if record.known)

    @property
    def ready(self) -> tuple[str, ...]:
        return tuple(record.spell for record in self.records if record.standing == "ready")

    @property
    def studying(self) -> tuple[Record, ...]:
        return tuple(record for record in self.records if record.standing == "studying")

    @property
    def known_limit(self) -> int:
        return self.profile.intelligence * (self.magic or 0)

    @property
    def ready_limit(self) -> int:
        return self.profile.intelligence

    def record(self, spell: str) -> Record:
        return next((record for record in self.records if record.spell == spell), Record(spell))

    def with_record(self, record: Record) -> "Sheet":
        records = {each.spell: each for each in self.records} | {record.spell: record}
        return replace(self, records=tuple(each for each in records.values() if each != Record(each.spell)))

    def skill(self, name: str) -> Skill | None:
        found = [skill for skill in self.skills if skill.key == identity(name)]
        return min(found, key=lambda skill: spelling(skill.name) != spelling(name), default=None)

    def lacks(self, spell: Spell) -> tuple[Skill, ...]:
        """The spell's associated skills that are neither held at their level nor waived."""
        waived = {identity(name) for name in self.record(spell.key).waived}
        held = {skill.key: skill.level for skill in sorted(self.skills, key=lambda skill: skill.level)}
        return tuple(
            need for need in spell.skills if need.key not in waived and held.get(need.key, -1) < need.level
        )


def levels(spells: tuple[str, ...], book: Book) -> int:
    return sum(book[spell].level for spell in spells)
