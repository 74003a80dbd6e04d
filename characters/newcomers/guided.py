"""The guided character: a member's answers, kept as they were typed until they go to the GM as one request."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaign import log, text
from campaign.errors import Conflict, or_404
from campaign.models import Member
from characters.engine import journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Draft
from characters.newcomers import ready_made
from characters.newcomers.guides import guides_of
from characters.newcomers.steps import MOST_SPELLS, NameStep, Step
from characters.sheets.actions import arrival, sheets
from rulebook.refusal import Refusal
from rulebook.table import Table

LONGEST_ANSWER = 1_000


@dataclass(frozen=True)
class Standing:
    """The character after some steps: the last one's `form`, and the `sheet` or the rule that forbids it."""

    form: Step
    choices: dict[str, Any]
    sheet: Any = None
    refusal: Refusal | None = None

    @property
    def sound(self) -> bool:
        return self.form.is_valid() and self.refusal is None


class Walk:
    """One member's way through one game's steps, which are numbered from 1.

    With a `character`, it corrects one whom the GM returned, and starts from the answers that were `sent`.
    """

    def __init__(self, world: World, system: str, character: Character | None = None) -> None:
        guide = or_404(guides_of(world).get(system), "game")
        self.world, self.system, self.guide = world, system, guide
        self.steps: list[type[Step]] = [*guide.steps, NameStep]
        self.character = character
        self.last = arrival.last_request(character) if character else None
        self.draft = (
            Draft.objects.filter(member=world.member, system=system, character=character).first()
            or self.sent()
        )

    def sent(self) -> Draft:
        """Returns the draft to start from: empty, or with the answers that made the returned character."""
        draft = Draft(member=self.world.member, system=self.system, character=self.character)
        if self.character and self.last:
            draft.step = len(self.steps)
            answers = (self.last.terms.get("guide") or {}).get("answers", {})
            draft.answers = answers | {str(draft.step): {"name": [self.character.name]}}
        return draft

    def up_to(self, last: int) -> tuple[int, Standing]:
        """Returns step `last` and its standing, or the first step before it that needs correcting."""
        number, standing = 1, self._standing(1, {})
        while number < last and standing.sound:
            number += 1
            standing = self._standing(number, standing.choices)
        return number, standing

    def _standing(self, number: int, earlier: dict[str, Any]) -> Standing:
        form = self._form(number, earlier, self.draft.answers.get(str(number)))
        if not form.is_bound:
            defaults = {each.name: [str(each.initial)] for each in form if each.initial is not None}
            form = self._form(number, earlier, defaults)
        choices = earlier | form.cleaned_data if form.is_valid() else earlier
        try:
            return Standing(form, choices, self.guide.try_out(form.options, choices))
        except Refusal as refusal:
            return Standing(form, choices, refusal=refusal)

    def _form(self, number: int, earlier: dict[str, Any], answers: dict[str, list[str]] | None) -> Step:
        data = None if answers is None else MultiValueDict(answers)
        return self.steps[number - 1](data, world=self.world, system=self.system, choices=earlier)

    def keep(self, number: int, form: Step, posted: QueryDict) -> None:
        """Saves what was typed into this step's fields, right or wrong."""
        answers = {
            name: [text.clean(value)[:LONGEST_ANSWER] for value in posted.getlist(name)[:MOST_SPELLS]]
            for name in form.fields
        }
        self._save(number, answers)

    def roll(self, number: int, form: Step) -> None:
        if rolled := form.roll(Table(journal.CHANCE)):
            self._save(number, {name: [str(value)] for name, value in rolled.items()})

    def _save(self, number: int, answers: dict[str, list[str]]) -> None:
        self.draft.answers[str(number)] = answers
        self.draft.save()

    def reach(self, number: int) -> None:
        self.draft.step = max(self.draft.step, number)
        self.draft.save()


def way_back(world: World, character: Character, last: RequestState | None) -> Walk | None:
    """Returns the steps that made a returned character, unless their sheet has been edited beyond them since."""
    game = (last.terms.get("guide") or {}).get("system") if last else None
    if game not in guides_of(world) or game not in character.systems:
        return None
    as_sent, system = Walk(world, game, character), all_systems()[game]
    as_sent.draft = as_sent.sent()
    _, standing = as_sent.up_to(len(as_sent.steps))
    now = system.editable(world.state(system.store, character.key))
    edited = standing.sound and system.editable(standing.sheet) != now
    return None if edited else Walk(world, game, character)


@action("arrive", "Guided character", group="other")
def send(play: Play, body: ActionBody, game: str) -> Outcome:
    """Makes the character from the member's draft, and asks the GM to approve it. An actor is made again."""
    walk = Walk(play, game, play.actor if play.actor_key else None)
    _, standing = walk.up_to(len(walk.steps))
    if not standing.sound:
        raise standing.refusal or Conflict("unfinished", "This character isn’t finished, or has been sent.")
    named = sheets.NewCharacter.read({"name": standing.choices["name"]})
    guide = {"system": game, "answers": walk.draft.answers}
    if walk.character:
        arrival.take_back(play)
        sheets.apply_person(play, named)
        ready_made.give_sheet(play, game, standing.choices)
        return arrival.present_again(play, guide=guide)
    sheets.introduce(play, named, from_scratch=True)
    ready_made.give_sheet(play, game, standing.choices)
    walk.draft.delete()
    return arrival.present(play, guide=guide)


def discard(member: Member, system: str, character: Character | None = None) -> None:
    with log.locked(member):
        Draft.objects.filter(member=member, system=system, character=character).delete()


def begun(member: Member) -> set[str]:
    """Returns the games in which the member has a character half made."""
    return set(Draft.objects.filter(member=member, character=None).values_list("system", flat=True))
