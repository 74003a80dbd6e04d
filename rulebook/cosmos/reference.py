"""Force Science as a reference to read during play. Its charts come from the data that the rules use."""

from rulebook import words
from rulebook.cosmos import clock, labels, level_guide, matrix, standard, timeshift
from rulebook.cosmos.declaration import LAST_SLOT
from rulebook.cosmos.tables import CRITICALS, FUMBLES, Critical, Fumble
from rulebook.reference import Chart, Section, Text, ruling


def _critical_row(row: Critical) -> tuple[str, ...]:
    gain = f"points × {words.figure(float(row.times))}"
    return words.faces(row.low, row.high), gain, words.yes_or_no(row.form), words.yes_or_no(row.again)


def _fumble_row(row: Fumble) -> tuple[str, ...]:
    harms = map(words.yes_or_no, (row.drains, row.form, row.explodes))
    unconscious = f"1D {row.unconscious}s" if row.unconscious else "no"
    return words.faces(row.low, row.high), *harms, f"{unconscious}; roll again" if row.again else unconscious


def _matrix_row(difference: int) -> tuple[str, ...]:
    if difference == matrix.CERTAIN:
        return f"{difference} or more", "always", "never"
    if difference == 0:
        even = f"{matrix.wins_on(0)}; {matrix.TIE} is a tie"
        return "0", even, even
    return str(difference), str(matrix.wins_on(difference)), str(matrix.wins_on(-difference))


OUTCOME_CHART = Chart(
    "Outcomes of a cast",
    ("Roll", "Outcome", "FOR"),
    (
        ("Margin 0 or more", "Success", "Pay the points, then regain the margin"),
        ("Short, and paid for", "Forced: it works", "Pay the points and the shortfall"),
        ("Short, and not paid for", "Failed", "Lose the unity"),
        ("12, then a miss", "Clean: it works, with the clean result", "As a success"),
        ("12, then a hit", "Critical: it works; roll on that table", "As a success, plus the gain"),
        ("2, then a hit", "Recovered: short by at least 1", "As forced or failed"),
        ("2, then a miss", "Fumble: it fails; roll on that table", "Lose the unity, then see the table"),
    ),
    handout=True,
)
CRITICAL_CHART = Chart(
    "Critical table",
    ("2D", "FOR gained", "Form’s result", "Roll again"),
    tuple(map(_critical_row, CRITICALS)),
    handout=True,
)
FUMBLE_CHART = Chart(
    "Fumble table",
    ("2D", "FOR to 1", "Form’s result", "Explosion", "Unconscious"),
    tuple(map(_fumble_row, FUMBLES)),
    handout=True,
)
MATRIX_CHART = Chart(
    "Resistance matrix",
    ("Gap in FOR", "Stronger caster wins up to", "Weaker caster wins up to"),
    tuple(map(_matrix_row, range(matrix.CERTAIN + 1))),
    handout=True,
)
REST_CHART = Chart(
    "Rest for one point of FOR",
    ("END", "Hours"),
    (
        *((f"{end}–{end + 1}", str(clock.hours_for_a_point(end))) for end in range(0, 14, 2)),
        *((str(end), str(clock.hours_for_a_point(end))) for end in range(14, 19)),
    ),
    handout=True,
)
NUMBERS_CHART = Chart(
    "Targets and times",
    ("For", "It takes"),
    (
        ("A cast; a calm one", "{options.cosmos_cast_target}; {options.calm_target}"),
        ("A school’s spell", "{options.in_words[school]}"),
        ("An invention", "{options.in_words[invention]}"),
        ("Training FOR", "{options.in_words[training]}"),
        ("Healing {options.in_words[healing]} (a ruling)", "a day’s rest"),
    ),
    handout=True,
)
SLOT_CHART = Chart(
    "Time Shift slots",
    ("Slot", "Dice in order", "Distance"),
    (
        *(
            (str(slot), str(matrix.READINGS[slot - 1]), timeshift.slot_distance(slot))
            for slot in range(1, LAST_SLOT + 1)
        ),
        (str(timeshift.ROLL_AGAIN), "66", "Roll again. A second 66 ends the traveller’s existence"),
    ),
)
GUIDE_CHART = Chart(
    "Level guide", ("Level", *"12345"), tuple((line.name, *line.cells) for line in level_guide.LINES)
)
SCHOOL_CHART = Chart("The first schools", (labels.SCHOOL, labels.COLOR), tuple(standard.SCHOOLS.items()))

SHEET = (
    Text(
        "A caster is a medium. Beside Traveller’s STR, DEX, END, INT, EDU and SOC, a medium has Force (FOR), "
        "which is spent and regained, and the skill MAGIC. MAGIC-0 is more than having no MAGIC."
    ),
    Text(
        "From 10 up a score is a letter, and none is skipped: A is 10, H is 17, I is 18, L is 21. The first "
        "six scores in a row are the profile, such as 777A98."
    ),
    Text("To use a skill, roll 2D, add its level and reach 10. Two ones never succeed."),
    ruling("The GM may set another target for a skill roll. Without the skill, roll at −3."),
    ruling("A save is made when the dice come to the characteristic or less."),
    ruling("A player’s new character starts with MAGIC-1 at most.", "cosmos_starting_magic"),
)
WOUNDS = (
    ruling(
        "Damage empties END first, DEX next and STR last. One of them at 0 means unconscious; all three mean "
        "dead. Healing refills STR first and END last, and never past the unwounded score."
    ),
    ruling(
        "Each full day of rest heals {options.in_words[healing]}, in that order. Hours left over are kept for "
        "the next rest.",
        "cosmos_healing_per_day",
    ),
    ruling("An unconscious medium can’t change ready spells, study or train."),
    ruling("Healing does nothing for the dead, unless the GM overrules that."),
)
TIME = (
    Text("There are 6 seconds in a round, 20 hours in a day and 360 days in a year."),
    Text(
        "A spell begins as the round does, which is why healing is immediate. Most finish as the round ends, "
        "with whatever happens far from the medium coming last. A form can give a longer time."
    ),
    ruling("A duration counts the round of casting. The spell stops as the clock moves past its last."),
    ruling(
        "In a fight, a medium casts once in a round or spends it on readying: n levels take this round and "
        "the next n − 1, with no casting."
    ),
    ruling(
        "If the GM chooses, a spell’s wounds to others land together as the round ends, before its effects "
        "run out, or when the fight ends. Shields and the matrix are settled at the cast, and healing acts "
        "at once.",
        "cosmos_timing",
    ),
)
LIMITS = (
    Text("INT is the ceiling for MAGIC, and MAGIC is the ceiling for the level of a spell to be learned."),
    Text(
        "A medium can know INT × MAGIC levels of spells, and must forget old ones to go beyond that. INT "
        "levels can be ready at once. Readying a spell takes a round per level; dropping one takes no time."
    ),
    Text(
        "MAGIC improves as other skills do. A master’s Instructor level helps, and one more skill can be "
        "studied too."
    ),
    ruling("Every level of MAGIC after 0 is the GM’s award. A spell must be ready to be cast."),
    ruling(
        "Casting needs the spell’s associated skills, at level 0 where the form gives none. The GM can waive "
        "one for a character, and judges skills that only some targets call for."
    ),
)
CASTING = (
    Text(
        "Declare first. The spell’s unity pays for its base range, power and duration, and each extra point "
        "of FOR adds a step to one that isn’t fixed. You must have every point that you declare."
    ),
    Text(
        "Roll 2D and add MAGIC, the level modifier and anything for the situation. You need "
        "{options.cosmos_cast_target}, or {options.calm_target} if you can concentrate fully somewhere calm, "
        "unless the GM names another number. What you beat it by is the margin. If you fall short, you may "
        "look at the dice and then pay the difference in FOR."
    ),
    ruling(
        "The GM can change that target for the whole campaign. Undisciplined spells, study and skills keep "
        "theirs.",
        "cosmos_cast_target",
    ),
    OUTCOME_CHART,
    Text("Any cast shows a flash in the spell’s color."),
    ruling("Each level after the first takes 1 off the roll.", "cosmos_level_dm"),
    ruling(
        "The cost of failing, the line between clean and critical, and the price of a recovered fumble are "
        "as in the table. A critical doesn’t bring the clean result with it."
    ),
    ruling(
        "The second roll is made just like the first, but 2 is always a miss and 12 always a hit. A first "
        "roll of 12 works whatever the margin, with nothing extra to pay."
    ),
    ruling("The margin can refill FOR only to its maximum, and a negative one takes nothing."),
    ruling("You can’t cast while unconscious or dead, or cast a spell that a fumble has locked."),
    ruling(
        "A cast that waits is decided against the shields and FOR that it met, and lands once it is answered."
    ),
)
CRITICAL = (
    Text("Roll 2D. You gain the points that you declared, multiplied and rounded up."),
    CRITICAL_CHART,
    ruling(
        "This gain can pass maximum FOR, and the excess lasts until you next rest. Gains from rolling again "
        "are added together, and the form’s result counts once."
    ),
)
FUMBLE = (
    FUMBLE_CHART,
    Text("An explosion reaches 1D metres per spell level, and deals 1D per spell level to all within it."),
    ruling("FOR at 0 doesn’t rise to 1. The caster is always in the explosion, and the GM says who else is."),
    ruling(
        "The form’s fumble result comes about even though the spell failed, and no shield or matrix roll "
        "stands against its damage. When you roll again, explosions and times add up; the form’s result "
        "counts once."
    ),
    ruling("A lock lasts 1D rounds or days, as measured by the campaign’s clock."),
)
RESISTANCE = (
    Text(
        "Whatever has FOR resists a spell aimed straight at it. Roll two dice and read them in order, from "
        "11 to 66, hoping for a low number. With a gap of 17 or more there is no roll, and each point past "
        "17 is a unit of extra strength or of loss."
    ),
    MATRIX_CHART,
    ruling(
        "The stronger side is favoured, though the game’s text swaps the table’s axes. Units are counted as "
        "the table has them, and what they mean is up to the GM. Between equals, 41 calls for a third die, "
        "on which 1 to 3 wins."
    ),
    ruling("Current FOR counts on both sides, and the caster’s is taken before the spell is paid for."),
    ruling(
        "You don’t resist your own spell, and a character whose maximum FOR is 0 has none to resist with."
    ),
)
SHIELDS = (
    Text(
        "A shield halts any spell weaker than its own power and suffers that spell’s damage. Damage uses up "
        "its physical strength before touching its power. Other running spells lose power to physical damage "
        "as well."
    ),
    ruling(
        "A halted spell gets no matrix roll and affects the shield only by its damage. A spell that equals "
        "or beats the shield’s power destroys it and carries on with the difference, if there is one."
    ),
    ruling(
        "The oldest shield is the outermost and is met first; the target’s FOR comes after all of them. At "
        "power 0 a shield falls, and spare damage goes nowhere."
    ),
    ruling(
        "A new shield holds only its maker, who can change who is inside, as can the GM. It stands in the "
        "way of spells that cross it in either direction, except its maker’s."
    ),
)
EFFECTS = (
    Text(
        "Every spell is written on the canonical form. Its level measures how much Force it shapes, its "
        "unity is the least FOR that starts it, and its power is its strength against other spells. The form "
        "also says what a clean cast, a critical and a fumble add."
    ),
    Text("The level guide is only a rough scale. It ignores range and mixed effects, and 5 is not the top."),
    GUIDE_CHART,
    SCHOOL_CHART,
    ruling(
        "A spell’s dice are rolled once, however long it lasts. Shields and narrative and sensing spells run "
        "on their maker’s sheet; other kinds do so only when they last more than a round."
    ),
)
COUNTER = (
    Text("A counter ends another medium’s spell if it has at least as much power. There is no matrix roll."),
    ruling("A counter with too little power has no effect. Force that its fumble feeds a spell is power."),
    ruling(
        "To reach a shield inside another, a counter must first get through the outer one. A guest’s counter "
        "must also get out of the host’s shield. Other running spells are in the open."
    ),
)
CREATION = (
    Text(
        "Each point of power makes a set mass of one element. Forming it inside an unwilling creature takes "
        "a win on the matrix, and does only the spell’s damage."
    ),
    ruling(
        "Each extra element from a clean or critical cast comes in full. A fumble’s explosion hits the "
        "caster, and its wrong element is any other that the spell could make."
    ),
    ruling("An invented spell names its heaviest period. Each period before that yields twice the mass."),
)
TIME_SHIFT = (
    Text(
        "Choose past or future and a slot. The GM rolls 2D of flux and you roll 2D of control. Match the "
        "flux and you arrive exactly; otherwise you miss by the difference, in a random direction, and may "
        "pay 1 FOR for each slot that you want back."
    ),
    Text(
        "Below slot 1 the timeline splits, and the travellers lose the prime line for a while or for ever. "
        "Beyond the last slot, two dice in order pick where you land."
    ),
    SLOT_CHART,
    ruling(
        "A direction die of 1 to 3 misses toward slot 1, and 4 to 6 toward slot 35, which is the last. You "
        "can correct only toward the slot that you chose, and never a random one. Force added for mass is "
        "power. In slot 35’s doublings, 66 simply counts as 36."
    ),
    ruling(
        "On a clean cast, choose double power or a flux of 5 before flux is rolled. A fumbled shift still "
        "travels, the way that you declared. No shift moves the campaign’s clock."
    ),
)
TIME_LINES = (
    Text(
        "A shift takes the caster and their baggage along a time line. Lines branch toward the future, and "
        "now and then two come together again."
    ),
    ruling(
        "Everyone is on a line, some way ahead of the campaign’s clock or behind it, and starts on the prime "
        "line in the present. A shift moves all whom it carries by its distance. A split starts a new line "
        "where the caster was. A traveller who goes back past their line’s start stays on that line."
    ),
    ruling(
        "The GM can name, branch and join lines, and move anyone anywhere. Being apart forbids nothing: the "
        "GM rules on what reaches. When a shift makes its caster cease to exist, those carried stay behind."
    ),
)
SCHOOLS = (
    Text(
        "A school has masters, whose Instructor level helps a student. A spell is common to many schools, "
        "limited to a few, rare, or known only to its inventor."
    ),
    ruling(
        "The GM picks a school’s teachers, which makes their Instructor level known. A request takes the "
        "level that its teacher has when it is made. A school teaches its own spells and the common ones."
    ),
    ruling(
        "Awakening under a teacher joins their school. Anyone may ask for a limited, rare or unique spell, "
        "and the GM is told when it isn’t one that they would usually be taught."
    ),
)
REST = (
    Text(
        "The hours for a point of FOR are half of 16 − END, rounded up. From END 15, each point halves them."
    ),
    REST_CHART,
    ruling(
        "END 15 takes half an hour, with no rounding. Wounds don’t slow rest. Time short of a point is kept "
        "for the next rest, unless FOR is full."
    ),
)
AWAKENING = (
    Text(
        "Alone, it takes a ritual of about a week with room for nothing else, and a reason in the story that "
        "satisfies the GM. Save against FOR on 3D every day; pass them all and you have MAGIC-0. Society "
        "disapproves, so every attempt also needs a save against SOC."
    ),
    ruling(
        "The ritual is seven days unless the GM says otherwise. Fail it and the SOC save, on 3D, and lose 1 "
        "SOC."
    ),
    Text("In a school, an instructor has 45 days to get three saves against FOR on 3D out of you."),
    ruling(
        "The three must be consecutive, and a failure is the end of that day. After 45 such days the course "
        "begins again. Both ways save against maximum FOR."
    ),
    Text(
        "With MAGIC-0 your spells are undisciplined: say what you try, whether new or rediscovered, and roll "
        "10 or more on 2D. The GM may add a save against EDU on 3D + 3, or a skill roll in its place if you "
        "work a skill into the magic."
    ),
    ruling("Each try costs 1 FOR, with no margin, forcing, critical or fumble. Successes go in a notebook."),
    Text(
        "MAGIC-1 brings discipline. Each undisciplined spell is written up on the form or let go, and a "
        "self-taught medium founds a school."
    ),
)
LEARNING = (
    Text(
        "Inventing a spell takes {options.in_words[invention]} a try, and learning one in a school "
        "{options.in_words[school]}. Roll 2D and add MAGIC, 1 "
        "for each level that the spell is under your MAGIC, 1 for each time that you have failed at it, and "
        "in a school the master’s Instructor level. You need 10, and two ones always fail."
    ),
    ruling("The GM can change the days that inventing takes.", "cosmos_invent_days"),
    ruling("The GM can change the days that learning in a school takes.", "cosmos_school_days"),
    Text(
        "An invention that the GM puts above your level yields a weaker spell that you can hold, to be "
        "written up on the form. The GM may let an inventor save against EDU for a missing skill."
    ),
    ruling(
        "Study starts once the GM has approved the spell and its level. The GM may also approve it as known "
        "already, for a character from paper."
    ),
    ruling(
        "The EDU save is on 3D + 3, once for each missing skill, when the study succeeds. Passing waives the "
        "skill for that spell. Failing leaves the spell known, but not castable without the skill."
    ),
)
TRAINING = (
    Text(
        "Study for {options.in_words[training]}, in which you may work on spells but no other skill, and roll "
        "your species’ dice. FOR goes up by 1 if they come to no more than FOR + 1 and your bonuses."
    ),
    Text(
        "You get 1 for each failure at your present FOR, however long ago; your teacher’s Instructor level, "
        "if the teacher makes that skill roll; and 1 for each successful use of FOR in the study, up to 3."
    ),
    ruling(
        "A species rolls 3D unless the sheet says otherwise, and its highest roll caps FOR. Training goes by "
        "maximum FOR and raises both values. Every cast that worked since your last training roll is a use."
    ),
    ruling("Bonuses raise the number to roll under, so that they help.", "cosmos_training"),
    ruling("The GM can change the days that training takes.", "cosmos_training_days"),
)
DOWNTIME = (
    NUMBERS_CHART,
    ruling(
        "The GM opens a downtime of some days, and each player lines up steps: the ritual, a school’s course, "
        "studying a spell, training FOR, or studying a skill or MAGIC. A step is tried once, or until it works."
    ),
    ruling(
        "A step starts when the earlier ones that it doesn’t go with are over. Spells go with training FOR, and "
        "MAGIC with one other skill. A try starts only if its days are left, and each day in a school is a try."
    ),
    ruling(
        "Studying a skill or MAGIC takes 45 days, and ends in a request for the next level. A new skill starts "
        "at 0. A spell that still waits for the GM is passed over."
    ),
    ruling(
        "When the GM resolves it, the clock moves by its days and everyone in it rests. Days left over lapse. "
        "Whoever starts it unconscious loses the days until they wake, with part of a day counted as a whole."
    ),
    ruling(
        "Outside a downtime, these steps spend days that the GM has granted. They are recorded on the sheet "
        "and leave the campaign’s clock alone. The GM needs no grant to act for someone."
    ),
    ruling(
        "Leave to study a spell comes with the days that you lack for one try at each spell that you have yet "
        "to learn, unless the GM gives another number. During an open downtime it comes with none."
    ),
    ruling(
        "Granted days that you last spent on FOR training also pay for as many days of spell study. They are "
        "the same days, so those left over lapse once the campaign’s clock moves, or you go on to a ritual, a "
        "school’s course or a skill."
    ),
)

SECTIONS = (
    Section("sheet", "The medium", SHEET),
    Section("limits", "Known and ready spells", LIMITS),
    Section("casting", "Casting", CASTING),
    Section("criticals", "Criticals", CRITICAL),
    Section("fumbles", "Fumbles", FUMBLE),
    Section("resistance", "Resistance", RESISTANCE),
    Section("shields", "Shields", SHIELDS),
    Section("wounds", "Wounds", WOUNDS),
    Section("time", "Time", TIME),
    Section("rest", "Regaining FOR", REST),
    Section("effects", "Spells and schools", EFFECTS),
    Section("counter", "Countering", COUNTER),
    Section("creation", "Creating elements", CREATION),
    Section("time-shift", "Shifting in time", TIME_SHIFT),
    Section("time-lines", "Time lines", TIME_LINES),
    Section("schools", "Schools and teachers", SCHOOLS),
    Section("awakening", "Becoming a medium", AWAKENING),
    Section("learning", "Learning a spell", LEARNING),
    Section("training", "Raising FOR", TRAINING),
    Section("downtime", "Downtime", DOWNTIME),
)
