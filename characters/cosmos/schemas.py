"""What is given for a Cosmos sheet, and for each action."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from campaign.errors import refusals_as
from campaign.web.schemas import Amount, AmountOrDice, Body, Id, Line, Modifier, Name, Text, checked, labelled
from characters.engine.action import ActionBody, Rolls
from characters.engine.sheet_fields import takes_fields_of
from rulebook.cosmos import awakening, checks, labels, scores, training
from rulebook.cosmos.declaration import LAST_SLOT
from rulebook.cosmos.sheet import Method, Sheet
from rulebook.cosmos.spell import HIGHEST_LEVEL
from spells.cosmos.text import Rounds, Skills


def _from_text(parse: Any) -> BeforeValidator:
    """Returns a validator that also takes the value as people write it."""

    def read(value: Any) -> Any:
        with refusals_as(ValueError):
            return parse(value) if isinstance(value, str) else value

    return BeforeValidator(read)


Score = Annotated[Amount, _from_text(lambda text: scores.parse_score(text) if text.isalpha() else text)]
Ids = Annotated[list[Id], Field(max_length=1_000)]
Time = Annotated[float, Field(ge=0, le=10**6)]
DiceText = Annotated[Name, checked(lambda text: str(checks.six_sided(text)))]
Instructor = Annotated[int, Field(ge=0, le=99)]
Teacher = Annotated[Id | None, Field(description="One of a school’s teachers, in place of `instructor`.")]
_END_LOST, _DEX_LOST, _STR_LOST = "END lost", "DEX lost", "STR lost"
_FAILURES = "Failures at this FOR"
METHODS = {"school": "From a school", "invention": "By inventing it", "known": "Already known"}


@takes_fields_of(Sheet)
class SheetBody(Body):
    profile: Annotated[Name, checked(lambda text: str(scores.parse_profile(text)))] = Field(
        "777777", description="STR, DEX, END, INT, EDU and SOC, such as 777A98."
    )
    for_max: Score = Field(10, title="FOR")
    for_now: Score = Field(10, title=labels.FOR_NOW, description="At creation, it defaults to the maximum.")
    roll: bool = Field(False, title="Roll the profile and FOR instead")
    magic: Amount | None = Field(1, title="MAGIC", description="Empty for someone who is no medium yet.")
    skills: Skills = Field(default_factory=dict)
    species: DiceText = Field("3d6", title=labels.SPECIES_DICE, description="Rolled to raise FOR.")


class PaperSpell(Body):
    name: Name
    level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] = Field(1, description="For a spell that is new.")
    standing: Literal["ready", "known", "school", "invention"] = Field(
        "known", description="Or the way in which it is being studied."
    )
    failures: Amount = 0


class VeteranBody(SheetBody):
    spells: Annotated[list[PaperSpell], Field(max_length=200)] = Field(default_factory=list)
    notebook: Annotated[list[Name], Field(max_length=200)] = Field(default_factory=list)
    lost_end: Amount = Field(0, title=_END_LOST)
    lost_dex: Amount = Field(0, title=_DEX_LOST)
    lost_str: Amount = Field(0, title=_STR_LOST)
    training_failures: Amount = Field(0, title=_FAILURES)


class TargetBody(Body):
    """Leave `force` out to have the GM asked for it. Null is a thing without FOR."""

    character: Id | None = None
    name: Name | None = None
    force: Score | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.character is None) == (self.name is None):
            raise ValueError("Give a target’s character or its name.")
        return self


class SpellBody(ActionBody):
    spell: Id


class CastBody(SpellBody):
    range: Amount = 0
    power: Amount = 0
    duration: Amount = 0
    target: TargetBody | None = None
    shield: Id | None = Field(None, description="For a counter: the id of any running effect.")
    elements: Annotated[list[Name], Field(max_length=100)] = Field(default_factory=list)
    ask_elements: bool = Field(False, description="Ask for further elements, if the roll allows them.")
    slot: Annotated[int, Field(ge=1, le=LAST_SLOT)] | None = None
    toward: Literal["past", "future"] = "future"
    carry: Ids = Field(default_factory=list, description="For a shift: the characters who travel too.")
    calm: bool = Field(False, title="Calm and focused")
    modifier: Modifier = 0
    against: Amount | None = Field(None, title="Target number")
    shortfall: Literal["ask", "pay", "fail"] = Field(
        "ask",
        title="If the roll falls short",
        json_schema_extra=labelled({"ask": "Ask me", "pay": "Pay if I can", "fail": labels.LET_IT_FAIL}),
    )
    correct: Amount | None = Field(None, title="Most FOR to correct with", description="Empty: ask me.")
    clean: Literal["power", "flux"] | None = Field(
        None,
        title="On a clean cast",
        description="Empty: ask me.",
        json_schema_extra=labelled({"power": labels.DOUBLE_THE_POWER, "flux": "Fix the flux at 5"}),
    )

    @field_validator("rolls")
    @classmethod
    def _heal_with_the_damage_dice(cls, rolls: Rolls) -> Rolls:
        """Lets dice entered for damage serve for healing too, as the game has one scale for both."""
        return {"healing": rolls["damage"], **rolls} if "damage" in rolls else rolls


class LearnBody(SpellBody):
    method: Method = Field("school", title="How", json_schema_extra=labelled(METHODS))
    teacher: Teacher = None
    instructor: Instructor = Field(0, title="The master’s Instructor level")
    forget: Ids = Field(default_factory=list)
    notebook: Id | None = Field(None, description="The notebook entry that this spell writes up.")


class LearningTerms(Body):
    method: Method | None = Field(None, title="How it is learned", json_schema_extra=labelled(METHODS))
    already_known: bool = Field(False, title="Approve it as already known")
    edu_save: bool = Field(True, title="An inventor may save against EDU for a missing skill")
    study_days: Amount | None = Field(
        None,
        title="Days of downtime to grant",
        description="Empty grants what one try at each spell still needs.",
    )


class ReadyBody(ActionBody):
    spells: Ids = Field(default_factory=list)


class RestBody(ActionBody):
    hours: Time = 8


class RitualBody(ActionBody):
    reason: Text = Field("", title="Why, in the story?")
    days: Annotated[int, Field(ge=1, le=awakening.LONGEST_RITUAL)] = awakening.RITUAL_DAYS


class AwakenBody(ActionBody):
    days: Annotated[int, Field(ge=1, le=awakening.SCHOOL_DAYS)] = Field(
        1, title="Days to try", description="It stops on the day that you succeed."
    )
    teacher: Teacher = None
    school: Id | Name | None = Field(None, description="The school to join, if it isn’t the teacher’s own.")


class ImproviseBody(ActionBody):
    description: Line = Field("", title="What do you try?")
    edu: bool = Field(False, title="The GM asks for an EDU save")
    skill: Line = Field("", title="Combine it with a skill")


class TrainBody(ActionBody):
    teacher: Teacher = None
    instructor: Instructor = Field(0, title="The teacher’s Instructor level")


class SaveBody(ActionBody):
    characteristic: Literal["STR", "DEX", "END", "INT", "EDU", "SOC", "FOR"] = Field(
        "FOR", title="Which score"
    )
    dice: DiceText = Field("3D", description="Such as 2D, 3D or 3D+3.")


class SkillBody(ActionBody):
    skill: Name = "MAGIC"
    modifier: Modifier = 0
    against: Amount = Field(checks.TARGET, title="Target number")
    untrained: bool = Field(False, description="Someone who lacks the skill rolls it at −3.")


class HealBody(ActionBody):
    amount: AmountOrDice = 1


class DamageBody(HealBody):
    shield: Id | None = Field(None, description="One of this character’s running effects, hit instead.")


class EffectBody(ActionBody):
    effect: Id


class ShelterBody(EffectBody):
    inside: Ids = Field(default_factory=list)


class NoteBody(ActionBody):
    notebook: Id


class FoundBody(ActionBody):
    name: Name
    color: Line = Field("", description="The flash of its spells.")


class MagicBody(ActionBody):
    level: Amount | None = Field(None, title="MAGIC level")
    reason: Text = Field("", title="Why")


class AskDowntimeBody(ActionBody):
    days: Amount = 45
    reason: Text = Field("", title="What for")


class AdjustBody(ActionBody):
    """Only the fields that are given change."""

    lost_end: Amount = Field(0, title=_END_LOST)
    lost_dex: Amount = Field(0, title=_DEX_LOST)
    lost_str: Amount = Field(0, title=_STR_LOST)
    out_cold: Rounds = Field(0, title="Rounds unconscious")
    downtime: Amount = Field(0, title=labels.DOWNTIME_DAYS)
    uses: Annotated[int, Field(ge=0, le=training.MOST_USES)] = Field(0, title="Uses toward training")
    training_failures: Amount = Field(0, title=_FAILURES)
    erased: bool = Field(False, title="Has ceased to exist")


class AdjustSpellBody(SpellBody):
    """Only the fields that are given change."""

    locked: Rounds = Field(0, title="Locked for rounds", description="A day is 12,000.")
    failures: Amount = Field(0, title="Failures at study")
    waived: Annotated[list[Name], Field(max_length=scores.MOST_SKILLS)] = Field(default_factory=list)


class AdjustEffectBody(EffectBody):
    """Only the fields that are given change."""

    power: Amount = Field(1, description="At 0 it ends.")
    strength: Amount = 0
    rounds: Annotated[int, Field(ge=1, le=10**15)] | None = Field(
        None, title="Rounds left", description="Empty is permanent."
    )


class AdvanceBody(ActionBody):
    """With no time given, one round passes."""

    rounds: Rounds = 0
    hours: Time = 0
    days: Time = 0
    rest: Ids = Field(default_factory=list, description="The characters who spend this time at rest.")


class DowntimeBody(ActionBody):
    days: Amount = 45
    characters: Ids | None = Field(None, description="Left out, every player’s character.")


class BlastBody(HealBody):
    characters: Ids = Field(default_factory=list)
    blast: Id | None = Field(None, description="The waiting explosion that this settles.")


class MatrixBody(ActionBody):
    attack: Score = Field(7, title="Acting score")
    defence: Score = Field(7, title="Resisting score")
