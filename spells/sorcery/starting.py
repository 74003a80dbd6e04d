"""The spells that a new campaign starts with: the seven that the game names, and our own house spells.

House spells keep to one curve. PP are about half the level, plus one for an area. Damage averages about twice
the level, and less over an area; healing is a little lower. A spell that takes a foe out of the fight needs
concentration or lasts only a few turns. Damage that repeats counts in full.
"""

from typing import Any


def _spell(name: str, gp: int, pp: int, description: str, **numbers: Any) -> dict[str, Any]:
    return {"name": name, "gp": gp, "pp": pp, "description": description, **numbers}


def _others(range_m: float) -> dict[str, Any]:
    return {"reach": "others", "range_m": range_m}


def _area(range_m: float) -> dict[str, Any]:
    return {"reach": "area", "range_m": range_m}


def _turns(turns: int) -> dict[str, Any]:
    return {"duration": "turns", "turns": turns}


def _does(kind: str, **fields: Any) -> dict[str, Any]:
    return {"kind": kind, **fields}


# What the game itself says of each named spell. Every other number is a house value.
FROM_THE_GAME = {
    "Anime Leap": "3 GP or less, and 1 PP",
    "Minor Blast": "3 GP or less",
    "Blast Attack": "5 GP",
    "Natural Armor": "+1 Armor Grade for each 2 GP",
    "Regeneration": "caster only, and 2 HP each turn until the scene ends",
    "Illusions": "concentration, and a complex one vanishes when another spell is cast",
    "Lure": "concentration",
}

# fmt: off
NAMED = (
    _spell("Anime Leap", 2, 1, "One impossible bound takes you to a rooftop, over a crowd or across the "
           "street, and you land ready.", combat=True),
    _spell("Minor Blast", 3, 1, "A quick bolt of your power snaps at one target.", **_others(10),
           damage="1d6"),
    _spell("Blast Attack", 5, 3, "You gather your power and hurl all of it at one target.", **_others(30),
           damage="2d6"),
    _spell("Natural Armor", 2, 5, "Your skin hardens into bark, scale or light. It grows tougher as you do.",
           duration="permanent", gp_per_step=2, step_effect="Armor Grade",
           parts=[_does("modify", stat="armor", by=1, scales=True)]),
    _spell("Regeneration", 6, 5, "Your wounds close by themselves as each turn begins.",
           duration="permanent", hp_per_turn=2),
    _spell("Illusions", 4, 3, "You fill a place with sights and sounds that aren’t there. A complex illusion "
           "is gone the moment you cast another spell.", **_area(20), duration="scene", concentration=True),
    _spell("Lure", 3, 2, "One target can think of nothing but coming closer to you.",
           **_others(10), duration="scene", concentration=True),
)

FIRST = (
    _spell("Foxfire Lantern", 1, 1, "A cold blue flame bobs at your shoulder and lights a room. It dims or "
           "flares at a word, and burns nothing.", duration="scene"),
    _spell("Paper Messenger", 1, 1, "A scrap of paper folds itself into a bird, flies to someone you know, "
           "and whispers one sentence in your voice.", **_others(500),
           parts=[_does("communicate", amount=500)]),
    _spell("Petal Fall", 1, 1, "You weigh no more than a blossom, and drift down unhurt from any height.",
           range_m=5, **_turns(3)),
    _spell("Mending Touch", 2, 2, "Warmth runs from your palm and closes cuts and bruises.",
           **_others(1), healing="1d6"),
    _spell("Gecko Step", 2, 1, "Walls and ceilings hold you as the floor does, and your hands stay free.",
           range_m=5, **_turns(4)),
    _spell("Ink Cloud", 3, 2, "Black smoke fills a circle 5 m across. Nobody sees into it, out of it or "
           "through it, and that includes you.", **_area(15), **_turns(3),
           parts=[_does("senses", amount=1)]),
    _spell("Spirit Sight", 3, 2, "You see ghosts, curses and running spells as colored haze. A check tells "
           "you what one of them does.", duration="scene", concentration=True, ability_check="Perception",
           parts=[_does("senses", amount=1)]),
    _spell("Binding Ribbons", 4, 2, "Silk whips around one target’s legs. They can fight, but can’t leave "
           "the spot until the ribbons fray or someone spends a turn cutting them.",
           **_others(15), **_turns(2),
           parts=[_does("condition", name="Bound")]),
    _spell("Afterimage", 4, 2, "You dodge so fast that the blow lands on a picture of you. One attack misses, "
           "and you end up a few steps away.", range_m=5, combat=True),
    _spell("Thunderclap", 5, 4, "You clap once. Everyone in a circle 5 m across is hurt, and thrown flat "
           "unless they keep their footing.", **_area(10), damage="2d6", ability_check="Agility, by each target"),
    _spell("Borrowed Face", 5, 3, "You look and sound like someone you have met. Fooling their friends takes "
           "a check.", range_m=5, duration="scene", concentration=True, linger_turns=1, ability_check="Charm",
           parts=[_does("shape", amount=2)]),
    _spell("Crane Wings", 6, 3, "White wings unfold from your back. You fly at twice your running speed, and "
           "glide down when they fade.", range_m=5, **_turns(5)),
    _spell("Sutra Wall", 6, 4, "Glowing script rises into a wall 5 m long and 3 m high. Nothing thrown, shot "
           "or cast crosses it, from either side.", **_area(15), **_turns(4), concentration=True),
    _spell("Comet Lance", 7, 4, "A spear of white fire crosses the field and runs one target through.",
           **_others(50), damage="4d6", ability_check="Aim"),
    _spell("Spring Returns", 7, 4, "Green light settles on one target, and mends them as each turn begins.",
           **_others(10), **_turns(4), hp_per_turn=3),
    _spell("Between Blinks", 7, 4, "You vanish and appear anywhere that you can see within range, with all "
           "that you carry.", range_m=100),
    _spell("Winter’s Breath", 8, 5, "A killing frost sweeps a circle 10 m across. Water freezes hard enough "
           "to walk on, and flames go out.", **_area(30), damage="3d6+2", ability_check="Agility, by each target",
           parts=[_does("temperature", amount=64)]),
    _spell("Moonless Veil", 8, 4, "Eyes and cameras slide off you. Sound and footprints still give you away, "
           "and attacking shows you until your next turn.", range_m=5, duration="scene", concentration=True,
           parts=[_does("senses", amount=1)]),
    _spell("Mirror Ward", 8, 4, "A pane of light circles you. The first spell or shot to hit you each turn "
           "goes back at whoever sent it.", range_m=5, **_turns(2)),
    _spell("Puppet Strings", 9, 5, "Threads drop from your fingers and you choose one target’s actions. They "
           "remember it all, and won’t harm themselves.", **_others(15), **_turns(3), concentration=True,
           parts=[_does("mind", amount=3), _does("condition", name="Puppeted")]),
    _spell("Phoenix Feather", 9, 6, "A burning feather sinks into one target and undoes terrible wounds. It "
           "wakes the knocked out, but not the dead.", **_others(5), healing="4d6+2"),
    _spell("Crushing Sky", 9, 6, "Weight triples in a circle 10 m across. Fliers drop, shots fall short, and "
           "moving takes a check.", **_area(30), **_turns(3), ability_check="Strength, by each target",
           parts=[_does("condition", name="Weighed down")]),
    _spell("Dragon’s Roar", 10, 6, "You shout, and a dragon made of the shout tears through a line 30 m long "
           "and 3 m wide.", **_area(30), damage="5d6", ability_check="Agility, by each target"),
    _spell("Stolen Second", 10, 6, "The world hangs still while you take one more combat action. Nobody can "
           "react to it.", range_m=5, combat=True),
    _spell("Torii Gate", 10, 6, "A red gate 3 m wide opens on any place where you have slept a night. Anyone "
           "can walk through, either way.", **_area(5), **_turns(2), concentration=True),
    _spell("Falling Star", 12, 9, "You point, and a piece of the sky comes down. A circle 20 m across becomes "
           "a crater.", **_area(200), damage="8d6", ability_check="Agility, by each target"),
    _spell("Five Hearts as One", 6, 5, "Your team strikes its pose, and every color joins in one beam. Each "
           "teammate gives up their next action, and the GM adds 1d6 damage for each.",
           **_others(50), sentai=True, damage="4d6"),
)

# The house spells that came with parts. An older campaign is offered them.
NEWER = (
    _spell("Clear Spring", 2, 2, "Cold water wells up in your cupped hands. Whoever drinks it is rid of poison, "
           "and feels a little better.", **_others(1),
           parts=[_does("cure", name="Poisoned"), _does("cure", name="Wasp Needle"), _does("heal", dice=1)]),
    _spell("Festival Drum", 3, 2, "A drum that only one friend can hear keeps time with their heart, and "
           "their will holds firm.", **_others(10), **_turns(4), parts=[_does("modify", stat="resolve", by=2)]),
    _spell("Unseen Porter", 3, 2, "Something patient and invisible picks up a load and follows you with it. "
           "It is too slow to throw or to strike.", range_m=5, duration="scene", concentration=True,
           parts=[_does("telekinesis", amount=100)]),
    _spell("Not Done Yet", 3, 0, "Once in a scene you wipe your mouth, stand up straight and refuse to "
           "lose.", is_spell=False, uses=1, parts=[_does("heal", dice="1d6")]),
    _spell("Wasp Needle", 4, 2, "A sliver of green light stings one target, and the venom burns on as each "
           "of their turns begins.", **_others(10), **_turns(3),
           parts=[_does("damage", dice="1d4", repeats=True)]),
    _spell("Waking Broom", 4, 2, "A broom, an umbrella or a stool opens one eye, and hops off to do a simple "
           "errand for you.", range_m=5, duration="scene", parts=[_does("animate", amount=12)]),
    _spell("Hungry Lotus", 6, 4, "A black flower opens on one target’s chest, and you breathe in what it "
           "takes from them.", **_others(10), damage="2d6", parts=[_does("heal", dice="1d6", on="caster")]),
    _spell("Poppy Lullaby", 7, 4, "You hum four notes, and one target sleeps where they stand for as long as "
           "you keep the tune.", **_others(10), **_turns(2), concentration=True,
           parts=[_does("condition", name="Asleep", helpless=True)]),
)
# fmt: on
HOUSE = (*FIRST, *NEWER)
