"""What shared code needs from a game's sheets.

Its templates are in `characters/<system>/`: `_sheet.html` (its tab), `_glance.html` (a few lines for the
party and the GM's screen), `_controls.html` (on the GM's screen) and `_menu.html` (the campaign's menu).
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django import forms
from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import URLPattern
from pydantic import create_model

from campaign import plugins
from campaign.errors import NotFound, or_404
from campaign.models import Event, Member
from campaign.web.answers import Answer
from campaign.web.routing import Router
from campaign.web.schemas import Body
from characters.engine.action import Action, ActionBody
from characters.engine.forms import WorldForm
from characters.engine.lasting import LastingScores
from characters.engine.npc_forms import NpcSheetForm
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.sheet_rows import SheetStore
from characters.engine.stores import Store
from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.table import Table
from spells.entries import Entry
from spells.models import Spell

S = TypeVar("S")


class SentStep(NamedTuple):
    title: str
    struck: bool


class RequestKind(ABC):
    """One kind of thing that waits for the GM. While it is decided, `play.actor` is its character."""

    name = ""
    """The `kind` of a request that belongs to no game. A game names its own in `System.requests`."""
    terms: type[Body] = Body
    """What the GM can settle on approving it, beyond a note and a new spell's level."""

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        """Returns what the GM needs in order to decide, as labels and values."""
        return ()

    def shown_terms(self, asked: RequestState) -> Mapping[str, Any]:
        """Returns the `terms` that the review offers, each with the value that it starts at."""
        return {name: field.get_default() for name, field in self.terms.model_fields.items()}

    def review_fields(
        self, world: World, asked: RequestState, entry: Entry | None
    ) -> Mapping[str, forms.Field]:
        """Returns the review's fields for those of its `terms` whose choices depend on the request.

        `entry` is its spell as it would be approved, at the level that the review holds.
        """
        return {}

    def steps(self, world: World, asked: RequestState) -> Sequence[SentStep]:
        """Returns the steps of a request that has several, if the member may read them."""
        return ()

    def spells(self, world: World, asked: RequestState) -> Iterable[str]:
        """Returns the keys of the spells that showing it reads, so that a page can load all at once."""
        return [asked.spell] if asked.spell else []

    def taught(self, asked: RequestState) -> Iterable[str]:
        """Returns the keys of the spells that an approved request lets its character learn, for a recap."""
        return ()

    @abstractmethod
    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        """Checks the request again and carries it out. `entry` is its spell as approved."""

    def release(self, play: Play, asked: RequestState) -> None:  # noqa: B027
        """Frees what it reserved, on rejection or withdrawal."""


class LearningKind(RequestKind):
    """A spell that a character asks for."""

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        self.teach(play, asked, or_404(entry, "spell"), terms)

    @abstractmethod
    def teach(self, play: Play, asked: RequestState, entry: Entry, terms: Any) -> None: ...

    @abstractmethod
    def asked_again(self, world: World, asked: RequestState) -> dict[str, Any]:
        """Returns the fields, beside `spell`, with which the game's `learn` makes this request once more."""

    def taught(self, asked: RequestState) -> Iterable[str]:
        return [asked.spell] if asked.spell else []


class AmountKind(RequestKind):
    """A number that players ask for with `POST /characters/{id}/requests`."""

    def settle(self, play: Play, amount: int) -> int:
        """Returns the amount to store, where that depends on the sheet as it is now."""
        return amount

    @abstractmethod
    def title(self, play: Play, amount: int) -> str:
        """Returns what is asked for, such as "5 GP". Refuses what could never be granted."""


class Gauge(NamedTuple):
    label: str
    now: int
    most: int


@dataclass(frozen=True)
class Standing:
    """A sheet in its row of a fight: a few gauges, and a few words for each state that it is in."""

    gauges: Sequence[Gauge] = ()
    effects: Sequence[str] = ()


class Shortcut(NamedTuple):
    """A button in a fight that opens the panel of one of the game's actions, for a spell's id if it has one."""

    label: str
    action: str
    spell: int | None = None


class SheetAnswer(Answer):
    @classmethod
    @abstractmethod
    def show(cls, world: World, character: Character, sheet: Any) -> Self:
        """Returns a sheet for the API, without what is secret from `world.member`."""


class System(ABC, Generic[S]):
    name: str
    store: SheetStore[S]
    sheet_body: type[Body]
    """What is given at creation, and in a patch."""
    create_form: type[WorldForm] = WorldForm
    edit_form: type[WorldForm] = WorldForm
    lasting = LastingScores()
    veteran_body: type[Body]
    """A whole sheet from paper."""
    veteran_form: type[WorldForm] = WorldForm
    npc_form: type[NpcSheetForm] = NpcSheetForm
    actions: Sequence[Action]
    campaign_actions: Sequence[Action] = ()
    """What is done to the campaign, with no actor."""
    requests: Mapping[str, RequestKind] = {}
    first_options: Sequence[str] = ()
    """The options that setting up a campaign asks about."""
    sheet_answer: type[SheetAnswer]
    learns_spells = False
    """Whether its characters have spells of their own, as `knows` and `could_learn` tell."""
    has_scenes = False
    """Whether ending a fight offers `end_scene`."""
    highlights: Mapping[str, Q] = {}
    """The events that a night's recap mentions, under "dice" (criticals and fumbles), "spells" and "awards"."""
    falls: Mapping[str, str] = {}
    """For a recap, a pattern for each line of the store's changes that tells of a fall, and the word for it."""
    gains: Sequence[str] = ()
    """For a recap, the labels in the store's `readout` of the numbers that a character works to raise."""
    urls: Sequence[URLPattern] = ()
    routers: Sequence[Router] = ()

    @property
    def title(self) -> str:
        return str(settings.SPELLWRIGHT_SYSTEMS[self.name])

    @abstractmethod
    def create(self, play: Play, body: Any) -> S: ...

    @abstractmethod
    def edit(self, play: Play, sheet: S, body: Any) -> S:
        """Returns the sheet with `body.given()` applied."""

    @abstractmethod
    def editable(self, sheet: S) -> dict[str, Any]:
        """Returns the sheet as the fields of `sheet_body`, in JSON."""

    @abstractmethod
    def arrive(self, play: Play, body: Any) -> S:
        """Returns a sheet brought from paper. The table is forcing, so each broken rule becomes a warning."""

    @abstractmethod
    def on_paper(self, world: World, sheet: S) -> dict[str, Any]:
        """Returns the initial values with which `veteran_form` would bring this sheet again."""

    @abstractmethod
    def copy(self, play: Play, sheet: S) -> S:
        """Returns the sheet for a duplicate or an import: nothing running, waiting or secret is shared."""

    @abstractmethod
    def whole(self, table: Table, sheet: S) -> S:
        """Returns the sheet with no wounds and nothing spent. One that is so already comes back equal."""

    def spell_keys(self, sheet: S) -> Iterable[str]:
        """Returns the spells that the character has, or has asked for."""
        return ()

    def without_spells(self, sheet: S, keys: Container[str]) -> S:
        """Returns the sheet as if it had never had these spells. A game whose sheets have `spell_keys` needs it."""
        return sheet

    def has_spell(self, sheet: S, key: str) -> bool:
        """Returns whether the character has no need to ask for this spell."""
        return key in self.spell_keys(sheet)

    def knows(self, world: World, sheet: S, spells: QuerySet[Spell]) -> Q:
        """Returns the condition that the character knows one of these spells."""
        return Q(pk__in=[])

    def could_learn(self, world: World, sheet: S, spells: QuerySet[Spell]) -> Q:
        """Returns the condition that the character could ask for one of these spells now."""
        return Q(pk__in=[])

    def has_gains(self, sheet: S) -> bool:
        """Returns whether the sheet holds anything that takes a GM, apart from the numbers that `create` checks."""
        return any(self.spell_keys(sheet))

    def unusual(self, world: World, sheet: S) -> Iterable[str]:
        """Returns a sentence for the GM on each number that is far from typical of a new character."""
        return ()

    def in_brief(self, sheet: S) -> Sequence[tuple[str, str]]:
        """Returns a new character's numbers in a line or two, for their player to check and the GM to approve."""
        return ()

    def as_seen(self, world: World, character: Character, sheet: S) -> S:
        """Returns the sheet to show, without any name that is secret from the member and that no key stands for."""
        return sheet

    def scores(self, world: World, sheet: S) -> Mapping[str, int | None]:
        """Returns the stats that a spell can modify on this sheet, by `stats.key`. One that is only a roll has None."""
        return {}

    def always_on(self, world: World, characters: Sequence[Character]) -> Sequence[Running]:
        """Returns the parts that these characters have for good, as if they were running spells."""
        return ()

    def duration(self, spell: Any) -> int | None:
        """Returns the turns or rounds that a spell lasts with nothing added. 0 is an instant, and None is uncounted."""
        return None

    def spells_ended(self, play: Play, ended: Sequence[Running]) -> None:
        """Does what follows on its sheets when some of its running spells have ended."""

    @abstractmethod
    def tab(self, world: World, character: Character, sheet: S) -> Mapping[str, Any]:
        """Returns what `_sheet.html` gets as `tab`."""

    @abstractmethod
    def glance(self, world: World, character: Character, sheet: S) -> Mapping[str, Any]:
        """Returns what `_glance.html` gets as `glance`: a few plain values, under which the tile is cached."""

    def noted_spell(self, world: World, character: Character, note: int) -> dict[str, Any]:
        """Returns the fields that a notebook's entry gives the spell editor. `learn` takes it as `notebook`."""
        raise NotFound("notebook entry")

    def controls(self, world: World) -> Mapping[str, Any]:
        """Returns what `_controls.html` gets as `controls`."""
        return {}

    def loose_ends(self, world: World) -> Sequence[Any]:
        """Returns what finished actions have left for the GM to decide, each drawn by `_loose_end.html`."""
        return ()

    def loose_end_rows(self, member: Member) -> QuerySet[Any] | None:
        """Returns a row for each of `loose_ends`, for the count in the navigation."""
        return None

    def take_damage(self, play: Play, character: Character, amount: int, attacker: Character | None) -> str:
        """Deals damage to a character with its sheet, and returns the name of who or what took it.

        Only a physical blow has an `attacker`.
        """
        raise Refusal("no-damage", f"{self.title} has no rule for damage. Edit the sheet, and drop this.")

    def take_healing(self, play: Play, character: Character, amount: int) -> None:
        raise Refusal("no-healing", f"{self.title} has no rule for healing. Edit the sheet, and drop this.")

    def start_turn(self, play: Play, character: Character) -> None:
        """Applies what the game does when the turn of a character with its sheet starts."""

    def end_turn(self, play: Play, character: Character) -> None:
        """Applies what the game does when that turn ends."""

    def start_round(self, play: Play) -> None:
        """Applies what the game does when a round starts."""

    def end_round(self, play: Play) -> None:
        """Applies what the game does when a round ends."""

    def end_fight(self, play: Play) -> None:
        """Applies what the game does when the running fight is ended or called off."""

    def end_scene(self, play: Play) -> None:
        """Ends the scene along with a fight, and keeps any damage that waits."""

    def fallen_as(self, sheet: S) -> str:
        """Returns a word such as "exhausted" for a character whose turns pass by themselves, and otherwise ""."""
        return ""

    def why_not_yet(self, world: World, character: Character, sheet: S) -> Refusal | None:
        """Returns why the game's timing lets the character cast nothing at present."""
        return None

    def standing(self, world: World, character: Character, sheet: S) -> Standing:
        """Returns the sheet for the GM's row in a fight."""
        return Standing()

    def shortcuts(self, world: World, character: Character, sheet: S) -> Sequence[Shortcut]:
        """Returns what the GM can have the character cast from a fight."""
        return ()


@cache
def all_systems() -> dict[str, System[Any]]:
    return plugins.of_games("system")


def all_stores() -> dict[str, Store[Any]]:
    stores = [*plugins.shared("stores"), *(system.store for system in all_systems().values())]
    return {store.kind: store for store in stores}


def with_sheets(name: str, base: type[ActionBody], part: str, **fields: Any) -> type[ActionBody]:
    """Returns a subclass of `base` with a field for each game's sheet. The games must have been loaded."""
    fields |= {key: (getattr(system, part) | None, None) for key, system in all_systems().items()}
    return create_model(name, __base__=base, **fields)


def declared_in(*modules: ModuleType) -> list[Action]:
    return [each for module in modules for each in vars(module).values() if isinstance(each, Action)]


@cache
def shared_actions() -> dict[str, Action]:
    """Returns the actions that belong to no game, by name."""
    return {each.name: each for each in declared_in(*plugins.shared("actions"))}


def all_actions() -> list[Action]:
    of_games = (
        action for game in all_systems().values() for action in (*game.actions, *game.campaign_actions)
    )
    return [*shared_actions().values(), *of_games]


def find_action(system: str, name: str, *, of_campaign: bool = False) -> Action:
    """Returns a game's action for a character or, with `of_campaign`, its action for the whole campaign."""
    if found := all_systems().get(system):
        for action in found.campaign_actions if of_campaign else found.actions:
            if action.name == name:
                return action
    raise NotFound("action")


def action_of(event: Event) -> Action:
    """Returns the action that a waiting event goes on with."""
    if event.system:
        return find_action(event.system, event.kind, of_campaign=not event.subject)
    if event.kind not in shared_actions():
        raise NotFound("action")
    return shared_actions()[event.kind]
