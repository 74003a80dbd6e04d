"""The periodic table, as far as the level guide reaches, and how much of it a creating spell makes."""

from dataclasses import dataclass
from fractions import Fraction

from rulebook.cosmos import units
from rulebook.cosmos.spell import Spell
from rulebook.refusal import Refusal

_ROWS = (
    "H hydrogen, He helium",
    "Li lithium, Be beryllium, B boron, C carbon, N nitrogen, O oxygen, F fluorine, Ne neon",
    "Na sodium, Mg magnesium, Al aluminium, Si silicon, P phosphorus, S sulfur, Cl chlorine, Ar argon",
    "K potassium, Ca calcium, Sc scandium, Ti titanium, V vanadium, Cr chromium, Mn manganese, Fe iron, "
    "Co cobalt, Ni nickel, Cu copper, Zn zinc, Ga gallium, Ge germanium, As arsenic, Se selenium, "
    "Br bromine, Kr krypton",
    "Rb rubidium, Sr strontium, Y yttrium, Zr zirconium, Nb niobium, Mo molybdenum, Tc technetium, "
    "Ru ruthenium, Rh rhodium, Pd palladium, Ag silver, Cd cadmium, In indium, Sn tin, Sb antimony, "
    "Te tellurium, I iodine, Xe xenon",
    "Cs caesium, Ba barium, La lanthanum, Ce cerium, Pr praseodymium, Nd neodymium, Pm promethium, "
    "Sm samarium, Eu europium, Gd gadolinium, Tb terbium, Dy dysprosium, Ho holmium, Er erbium, Tm thulium, "
    "Yb ytterbium, Lu lutetium, Hf hafnium, Ta tantalum, W tungsten, Re rhenium, Os osmium, Ir iridium, "
    "Pt platinum, Au gold, Hg mercury, Tl thallium, Pb lead, Bi bismuth, Po polonium, At astatine, Rn radon",
)
PERIODS = len(_ROWS)
_SPELLINGS = {"aluminum": "al", "sulphur": "s", "cesium": "cs"}


@dataclass(frozen=True)
class Element:
    symbol: str
    name: str
    period: int


@dataclass(frozen=True)
class Made:
    element: str
    grams: int | float


ELEMENTS = tuple(
    Element(entry.split()[0], entry.split()[1], period)
    for period, row in enumerate(_ROWS, 1)
    for entry in row.split(", ")
)


def element(text: str) -> Element:
    """Finds an element by its symbol or its name, in either case."""
    wanted = text.strip().lower()
    for each in ELEMENTS:
        if _SPELLINGS.get(wanted, wanted) in (each.symbol.lower(), each.name):
            return each
    raise Refusal(
        "no-such-element",
        f"“{text[:40]}” isn’t an element that Force can make. Give a symbol or a name, such as He or helium.",
    )


def within_reach(spell: Spell) -> tuple[Element, ...]:
    return tuple(each for each in ELEMENTS if each.period <= spell.period)


def make(spell: Spell, what: Element, power: int) -> Made:
    return Made(what.symbol, units.plain(spell.grams * power * Fraction(2) ** (spell.period - what.period)))
