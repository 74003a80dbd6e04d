"""Sorcery's rules reference. Its charts are computed from the figures that the rules use."""

from rulebook import words
from rulebook.dice import Dice
from rulebook.reference import Chart, Section, Text, ruling
from rulebook.sorcery import contest, levels
from rulebook.sorcery.metamagic import MOST_TURNS, TERMS, Terms
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import PICKS_PER_LEVEL
from rulebook.sorcery.spell import PERMANENT_PP, TOP_LEVEL
from rulebook.sorcery.spellbook import SPELL_GP

_DICE = Dice.parse(Options().sorcery_contest_dice)
_LEVELS = range(1, TOP_LEVEL + 1)
_LEADS = range(-6, 7, 2)


def _terms_row(terms: Terms) -> tuple[str, ...]:
    gp = f"{terms.gp} per rank, up to {terms.ranks}" if terms.ranks > 1 else str(terms.gp)
    pp = f"{terms.pp} per {terms.per}" if terms.pp else "0"
    return terms.name, gp, pp, terms.effect


_LEVEL_CHART = Chart(
    "Sorcery Levels",
    ("Level", *map(str, _LEVELS)),
    (
        ("GP for it", *(str(levels.total_gp(level) - levels.total_gp(level - 1)) for level in _LEVELS)),
        ("GP in all", *(str(levels.total_gp(level)) for level in _LEVELS)),
    ),
    handout=True,
)
_SPELL_CHART = Chart(
    "Adding a spell to the book",
    ("Spell", "Needs", "Costs"),
    (
        ("With a free pick", f"An unused pick; each level gives {PICKS_PER_LEVEL}", "Nothing"),
        ("Any other", "A level as high as its GP cost", f"{SPELL_GP} GP"),
        (f"Advanced: over {TOP_LEVEL} GP, or Sentai", f"Level {TOP_LEVEL}", "Its full GP cost"),
    ),
    handout=True,
)
_METAMAGIC_CHART = Chart(
    "Metamagic", ("Metamagic", "GP", "PP", "Lets you"), tuple(map(_terms_row, TERMS.values())), handout=True
)
_CONTEST_CHART = Chart(
    f"Beating an unwilling target on {_DICE}",
    ("Your lead in Resolve", *map(words.signed, _LEADS)),
    (("Chance", *(f"{float(contest.win_chance(_DICE, lead)):.0%}" for lead in _LEADS)),),
    handout=True,
)

SHEET = (
    Text(
        "A power is called a gimmick. Gimmick Points (GP) buy it, and Pool Points (PP) fuel it. The GM, whom "
        "this game calls the Narrator, decides which gimmicks are also spells. Where your magic comes from "
        "is yours to describe: rites, the mind, chi, spirits or a god."
    ),
    Text(
        "Your body is living, a sentient mecha or a non-sentient mecha. Either kind of mecha adds Mecha "
        "Strength and Mecha Resolve to the sheet. Sorcery is closed to a non-sentient one."
    ),
    Text("An ordinary gimmick needs no Sorcery. Pay its GP once, and its PP each time you use it."),
    ruling(
        "A gimmick in the catalogue has the catalogue’s price. One that scales is bought in whole steps, and "
        "a permanent one is always on at no PP. Casting it as a spell too doesn’t heal twice."
    ),
    Text(
        "The GM can reserve spells for Sorcery, or let anyone buy them as ordinary gimmicks.",
        option="sorcery_spells_exclusive",
    ),
    ruling(
        "A player gives a new character GP up to the campaign’s limit. Later GP come from the GM.",
        "sorcery_starting_gp",
    ),
    ruling("A rest fills PP and Health Points (HP) to their maximums. You can also edit them."),
    ruling(
        "The GM can remove a purchase and refund what was paid, once nothing else depends on it. A purchase "
        "or cast that the GM forces takes the points there are, and leaves no debt."
    ),
)
LEVELS = (
    _LEVEL_CHART,
    Text("A spell’s level is its GP cost, and your Sorcery Level must be at least that high."),
    Text(
        f"Spells above {TOP_LEVEL} GP are advanced, and so is every Sentai (team) gimmick, however cheap. "
        f"Only a level {TOP_LEVEL} sorcerer can have one, and pays its whole GP cost."
    ),
)
SPELLBOOK = (
    Text(
        "With the spellbook, which the game recommends, you cast only what you have put in it. Without it, "
        "every spell up to your level is yours, except the advanced ones.",
        option="sorcery_spellbook",
    ),
    _SPELL_CHART,
    Text("You choose your free spells and the GM approves them. No pick buys an advanced spell."),
    ruling("The first level brings picks too, and a pick keeps until you use it."),
    ruling(
        "A pick buys a spell of its own level. Where the GM allows lower spells as well, the lowest pick "
        "that covers the spell is taken.",
        "sorcery_free_picks",
    ),
    ruling(
        "The GM approves every new spell, however it is paid for. Until then its price is set aside and you "
        "can’t cast it. You get the price back if you withdraw or the GM says no. Approval tests the request "
        "against the rules a second time."
    ),
    ruling(
        "What you paid stands when a spell’s cost changes. If it rises above your level, the sheet marks the "
        "spell, and you can’t cast it until you catch up."
    ),
)
CASTING = (
    Text(
        "Pay the PP and the spell happens, with the duration, targets and ability check of its gimmick. You "
        "don’t roll to cast, and you can’t cast without the PP."
    ),
    Text("A spell affects you alone, unless it says more or you have Affect Others for it."),
    Text(f"A gimmick that is always on becomes a spell of {PERMANENT_PP} PP that lasts the scene."),
    Text(
        "A gimmick that grows with GP is cast as strongly as you can: divide your level by the GP of one "
        "step and round down. Those steps’ cost is the level of that cast."
    ),
    ruling("You learn a scaling spell once, as one step. Its dice and healing count for each step."),
    ruling("At 0 HP you are knocked out, and can neither cast nor use a gimmick."),
    ruling(
        "Healing each turn in an area is announced, for the table to apply. Damage and healing dice are "
        "rolled once for all targets. The GM applies the result, after any check or armor."
    ),
)
CONCENTRATION = (
    Text(
        "You can hold one spell by concentration. Acting and using ordinary gimmicks are safe. You lose hold "
        "when you choose to, cast again, or leave the spell’s range, and the spell then ends as its "
        "description says."
    ),
    Text(
        "A permanent spell lingers to the end of your next turn instead. Any spell does, if you lose hold of "
        "it by being knocked out or killed."
    ),
    ruling(
        "Those two delays come before a spell’s own ending, and a spell with none stops at once. You are "
        "asked to confirm before a cast ends the spell that you hold."
    ),
    ruling("When one of several targets leaves the range, the spell ends for that target only."),
)
EFFECTS = (
    ruling(
        "“End turn” finishes your turn and begins your next. Healing for the new turn comes then, up to your "
        "maximum."
    ),
    ruling(
        "You let go of a spell on your own turn, so one that lingers to the end of your next turn ends at "
        "your second “End turn”. A knock-out, or a target leaving the range, comes between your turns: the "
        "spell ends at the first, unless you are still in the turn of casting."
    ),
    ruling(
        "A spell measured in turns loses one whenever its bearer ends a turn, starting with the turn it was "
        "cast in. The caster is the bearer of an area, and of a spell on anyone with no sheet."
    ),
    ruling(
        "A spell that waits on another character lasts until they next end a turn. If your own cast used "
        "your whole turn, your share of a combat spell waits for your next one."
    ),
    ruling("Casting your spell again on the same target takes the place of the first casting."),
    Text(
        "A spell given through Affect Others works at once, unless it is for a combat action. That kind "
        "waits for the target’s next turn, when they use it or it is wasted."
    ),
    ruling(
        "A spell that doesn’t wait is never wasted. Its bearer can dismiss it, unless it beat them in a "
        "contest. Every spell ends with the scene."
    ),
)
METAMAGIC = (
    Text(
        "You buy metamagic for one spell that you can already cast, and it stays with that spell. Using it "
        "takes no time, and you pay its PP up front."
    ),
    _METAMAGIC_CHART,
    Text("Affect Others is for caster-only spells, and never for an ordinary gimmick."),
    Text(
        "Duration Boost is for a spell that runs at least two turns but not the whole scene, and stretches "
        f"it to {MOST_TURNS} turns at most."
    ),
    Text(
        "Area Boost gives a spell more targets only if it can reach others. You count as a target if you "
        "include yourself. The cast fills your turn, and you may hold its effect back until each target’s "
        "next turn."
    ),
    ruling(
        "An area catches any number of targets at no added cost. On an area spell, Area Boost widens the "
        "area, and a held-back area appears on your next turn. On other spells it adds targets. To raise its "
        "rank, pay the difference."
    ),
    ruling(
        "You can’t buy metamagic that would do nothing for the spell. A caster-only spell needs Affect "
        "Others before Area Boost."
    ),
)
CONTESTS = (
    Text(
        "To put a spell on someone who doesn’t want it, beat them in a Resolve contest, which takes no time. "
        "A mecha can contest with Mecha Strength or Mecha Resolve."
    ),
    ruling(
        "Both sides roll the contest dice and add Resolve, afresh for each unwilling target. The target wins "
        "ties, and you spend the PP whoever wins. A mecha adds its best score.",
        "sorcery_contest_dice",
    ),
    ruling("The contest applies to any spell, whether or not it came through Affect Others."),
    _CONTEST_CHART,
)

SECTIONS = (
    Section("sheet", "Points and gimmicks", SHEET),
    Section("levels", "Levels", LEVELS),
    Section("spellbook", "The spellbook", SPELLBOOK),
    Section("casting", "Casting", CASTING),
    Section("concentration", "Concentration", CONCENTRATION),
    Section("effects", "Turns and running spells", EFFECTS),
    Section("metamagic", "Metamagic", METAMAGIC),
    Section("contests", "Unwilling targets", CONTESTS),
)
