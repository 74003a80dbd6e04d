"""Our own spells. They are no part of the game, and each keeps to the level guide."""

from typing import Any

from rulebook.cosmos import standard
from rulebook.cosmos.scores import Skill
from rulebook.cosmos.spell import ANY_COLOR, Boon, Mishap, Spell
from rulebook.cosmos.standard import ATOMIC, BATTLE, EVERY_SCHOOL, SCHOOLS, TIME, Written
from rulebook.parts.part import Part

LIFE = "Life / Death / Healing / Animation"
SENSES = "Illusion / Senses"
CONJURATION = "Conjuration / Emanation"
SPEECH = "Communication / Speech / Teleportation"
EMBODIMENT = "Embodiment / Teaching / Reading / Writing"
DREAM = "Dream / Subconscious / Suggestion"
HEALING_TIMING = "Acts at once, at the start of the round."


def _spell(
    name: str,
    school: str,
    description: str,
    *,
    availability: standard.Availability = "common",
    availability_note: str = "",
    timing: str = standard.USUAL_TIMING,
    quantification: str = "",
    **numbers: Any,
) -> Written:
    """Returns a spell in its school's color. `numbers` are fields of `Spell`."""
    spell = Spell(name, name, color=SCHOOLS.get(school, ANY_COLOR), **numbers)
    return Written(
        spell, description, availability, availability_note, school, timing, quantification=quantification
    )


def _story_or_lock(story: str) -> tuple[Mishap, ...]:
    return Mishap(5, 6, "story", text=story), Mishap(2, 4, "lock-rounds"), Mishap(1, 1, "lock-days")


FIRST = (
    _spell(
        "Knit Flesh",
        LIFE,
        "Cuts close and bruises fade under the medium’s hand. The patient, who may be the medium, gets back "
        "1D of lost characteristics. It does nothing for illness or poison.",
        range_base=1,
        range_step=1,
        effect="heal",
        dice=1,
        clean=Boon(bonus=2),
        critical=Boon(top_dice=True, bonus=2),
        mishaps=_story_or_lock("the wound stays open, and itches for a week"),
        timing=HEALING_TIMING,
    ),
    _spell(
        "Quiet Word",
        SPEECH,
        "The medium and one other person can talk without a sound, even through a wall or a helmet. Each "
        "hears only what the other means to say. They need a language in common.",
        range_base=10,
        duration_base=5,
        duration_step=5,
        resisted=True,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=2, range_times=3),
        mishaps=_story_or_lock("everyone within range hears the message"),
        parts=(Part("communicate", amount=10),),
    ),
    _spell(
        "Porter’s Hand",
        CONJURATION,
        "An unseen grip lifts one thing of up to 10 kg and carries it at a walking pace. It can turn a key or "
        "pull a lever, but is too slow to strike a blow. Whoever holds the thing resists.",
        range_base=3,
        range_step=3,
        duration_base=2,
        duration_step=2,
        resisted=True,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=2, range_times=2),
        mishaps=_story_or_lock("the thing leaps a metre the wrong way and drops"),
        parts=(Part("telekinesis", amount=10),),
    ),
    _spell(
        "Lifting Breath",
        ATOMIC,
        "An apprentice’s first creation: hydrogen or helium streams from the fingertips, to fill a balloon or "
        "feed a flame. Formed inside an unwilling creature, it does 1D of damage after a win on the matrix.",
        skills=(Skill("Chemistry"),),
        range_base=2,
        range_step=2,
        range_unit="mm",
        permanent=True,
        effect="create",
        dice=1,
        resisted=True,
        clean=Boon(elements=2),
        critical=Boon(elements=2, power_times=2),
        mishaps=(
            Mishap(6, 6, "backfire", 1, "the gas bursts out"),
            Mishap(3, 5, "wrong-element"),
            Mishap(1, 2, "lock-rounds"),
        ),
        availability="limited",
        quantification="Each point of power makes 100 g. In ordinary air that much hydrogen lifts about 1.3 kg, "
        "and that much helium about 0.6 kg.",
    ),
    _spell(
        "Watcher’s Vigil",
        SENSES,
        "Force becomes plain to two senses: the medium sees it as a glow and hears it as a hum, even through "
        "walls. Whatever resists gives away only that it is there, unless the medium beats it on the matrix.",
        level=2,
        range_base=10,
        range_step=10,
        duration_base=5,
        duration_step=5,
        effect="sense",
        resisted=True,
        clean=Boon(detail="rough"),
        critical=Boon(detail="exact", unresisted=True),
        mishaps=_story_or_lock("the medium is dazzled and deafened for a round"),
        parts=(Part("senses", on="caster", amount=2),),
    ),
    _spell(
        "Cinder Dart",
        BATTLE,
        "A red spark crosses the gap and burns from within, for 2D of damage that armour doesn’t stop. A target "
        "with FOR must first be beaten on the matrix.",
        level=2,
        range_base=6,
        range_step=3,
        effect="damage",
        dice=2,
        resisted=True,
        clean=Boon(bonus=2),
        critical=Boon(dice_times=2),
        mishaps=(Mishap(5, 6, "backfire", 1, "the dart bursts in the hand"), Mishap(1, 4, "lock-rounds")),
        availability="limited",
        availability_note="Schools that teach combat.",
    ),
    _spell(
        "Tortoise Ward",
        EVERY_SCHOOL,
        "Plates of Force lock into a dome over the caster and anyone close. It stays where it was cast, and only "
        "its maker can cross it. It stops spells as any shield does, and stands up far better to blows.",
        level=2,
        range_base=1,
        range_step=1,
        radius=True,
        duration_base=2,
        duration_step=2,
        effect="shield",
        dice=2,
        clean=Boon(duration_times=2),
        critical=Boon(top_dice=True, duration_times=2),
        mishaps=_story_or_lock("one loose plate appears, and clatters to the ground"),
        quantification="Physical strength is 2D for each point of power. Damage takes strength, then power.",
    ),
    _spell(
        "Loose the Knot",
        EVERY_SCHOOL,
        "The medium finds the thread that holds another’s spell together, and pulls. A spell of no greater power "
        "falls apart, with no matrix roll. A stronger one is untouched.",
        level=3,
        range_base=6,
        range_step=3,
        power_base=3,
        power_step=2,
        effect="counter",
        clean=Boon(range_times=2),
        critical=Boon(power_times=2),
        mishaps=(Mishap(5, 6, "feed", 3), Mishap(2, 4, "lock-rounds"), Mishap(1, 1, "lock-days")),
        availability="limited",
    ),
    _spell(
        "Wagon of Hours",
        TIME,
        "A lesser way through time, with room for a few companions and their vehicle: 6,400 kg for each point of "
        "power. It is steered by the same slots, flux and control as the greater shift, and has the same dangers.",
        level=3,
        skills=(Skill("Math", 1),),
        range_base=2,
        range_step=2,
        effect="time-shift",
        kilograms=6_400,
        clean=Boon(steering="choice"),
        critical=Boon(steering="exact"),
        mishaps=(Mishap(4, 6, "random-slot"), Mishap(1, 3, "lock-days")),
        availability="rare",
        timing="Starts with the round and finishes on the line of arrival.",
    ),
    _spell(
        "Green Tide",
        LIFE,
        "A wave of green light sets bones and closes deep wounds, giving one patient back 4D of lost "
        "characteristics. It can’t regrow a limb or raise the dead.",
        level=4,
        unity=2,
        skills=(Skill("Medic", 1),),
        range_base=3,
        range_step=3,
        effect="heal",
        dice=4,
        clean=Boon(bonus=4),
        critical=Boon(top_dice=True),
        mishaps=(
            Mishap(5, 6, "backfire", 2, "the hurt flows the wrong way"),
            Mishap(2, 4, "lock-rounds"),
            Mishap(1, 1, "lock-days"),
        ),
        availability="limited",
        timing=HEALING_TIMING,
    ),
    _spell(
        "Borrowed Hide",
        EMBODIMENT,
        "The medium, or someone within reach, takes the outward shape of another species that the medium has "
        "seen. Nothing changes inside: they breathe and eat as before, and a scanner isn’t fooled.",
        level=4,
        unity=2,
        skills=(Skill("Biology"),),
        range_base=1,
        duration_base=100,
        duration_step=100,
        resisted=True,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=6),
        mishaps=_story_or_lock("only the medium’s ears change, and they stay so for a day"),
        parts=(Part("shape", amount=4),),
        availability="rare",
    ),
    _spell(
        "Red Ruin",
        BATTLE,
        "A beam that cracks hull plate tears into one target, for 5D of damage that armour doesn’t stop. Weak "
        "shields burst in its path, but a target with FOR must still be beaten on the matrix.",
        level=5,
        unity=3,
        range_base=15,
        range_step=10,
        power_base=3,
        effect="damage",
        dice=5,
        resisted=True,
        clean=Boon(bonus_per_power=2),
        critical=Boon(top_dice=True),
        mishaps=(Mishap(5, 6, "backfire", 3), Mishap(1, 4, "lock-days")),
        availability="rare",
        availability_note="Taught to few, and never written down.",
    ),
)
# The house spells that came with parts. A campaign from before then is offered them.
NEWER = (
    _spell(
        "Tightrope",
        EMBODIMENT,
        "For a little while the medium, or someone within reach, has the balance of a cat on a fence.",
        range_base=1,
        duration_base=3,
        duration_step=3,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("the medium trips over nothing"),
        parts=(Part("modify", stat="dex", by=2),),
    ),
    _spell(
        "Draw the Venom",
        LIFE,
        "Poison beads on the patient’s skin and can be wiped away. Whatever harm it has already done "
        "remains.",
        range_base=1,
        range_step=1,
        clean=Boon(range_times=2),
        critical=Boon(range_times=4),
        mishaps=_story_or_lock("the patient is loudly sick, and no better"),
        parts=(Part("cure", name="Poisoned"),),
    ),
    _spell(
        "Kindly Light",
        DREAM,
        "One person sees the medium in a slightly better light. It may tip a doubt, but won’t overturn a "
        "decision.",
        range_base=3,
        range_step=3,
        duration_base=10,
        duration_step=10,
        resisted=True,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("the subject takes a strong dislike to the medium"),
        parts=(Part("mind", amount=1),),
    ),
    _spell(
        "Slow Ember",
        BATTLE,
        "A spark lodges under the target’s skin and burns on, round after round. Water and armour are no "
        "help, but a counter puts it out.",
        level=2,
        range_base=3,
        range_step=3,
        duration_base=3,
        resisted=True,
        clean=Boon(range_times=2),
        critical=Boon(duration_times=2),
        mishaps=_story_or_lock("the medium’s sleeve smoulders"),
        parts=(Part("damage", dice=2, repeats=True),),
        availability="limited",
    ),
    _spell(
        "Steady Pulse",
        LIFE,
        "The patient’s heart falls into step with the medium’s, and each round a little of what they have "
        "lost comes back.",
        level=2,
        range_base=1,
        range_step=1,
        duration_base=3,
        duration_step=1,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("the patient has hiccups for an hour"),
        parts=(Part("heal", dice=1, repeats=True),),
    ),
    _spell(
        "Tin Servant",
        LIFE,
        "A toolbox, a chair or an empty suit stirs and obeys simple spoken orders. It bends only where it "
        "already could.",
        level=2,
        range_base=3,
        range_step=3,
        duration_base=10,
        duration_step=10,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("the thing sulks off and hides"),
        parts=(Part("animate", amount=12),),
    ),
    _spell(
        "Pocket Hearth",
        ATOMIC,
        "The air around the medium grows warmer or cooler, enough to make a bitter night or a desert noon "
        "bearable.",
        level=2,
        range_base=1,
        range_step=1,
        radius=True,
        duration_base=100,
        duration_step=100,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("the air turns the opposite way"),
        parts=(Part("temperature", amount=16),),
    ),
    _spell(
        "Leaden Lids",
        DREAM,
        "One target sinks into a sleep from which no shaking wakes them. A target with FOR must first be "
        "beaten on the matrix.",
        level=3,
        range_base=3,
        range_step=3,
        duration_base=2,
        duration_step=1,
        resisted=True,
        clean=Boon(duration_times=2),
        critical=Boon(duration_times=3),
        mishaps=_story_or_lock("everyone nearby yawns, and looks at the medium"),
        parts=(Part("condition", name="Asleep", helpless=True),),
        availability="limited",
    ),
)
SPELLS = (*FIRST, *NEWER)
