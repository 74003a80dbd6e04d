"""Panels whose fields are picked from the sheet, the party or the catalogue."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.utils.text import Truncator

from characters.cosmos import reading
from characters.cosmos.forms.base import CosmosForm, chips
from characters.cosmos.requests import DOWNTIME, MAGIC
from characters.cosmos.schemas import METHODS
from characters.cosmos.schools import people
from characters.engine.forms import one_of, some_of
from characters.engine.kits import might
from characters.engine.waiting import MovingOnForm
from characters.models import Request
from rulebook import words
from rulebook.cosmos import awakening
from rulebook.cosmos.options import Options
from rulebook.cosmos.sheet import levels
from spells import entries
from spells.cosmos import schools

USUAL = "usual"
SPELLS_A_PAGE = 100


def what_days_buy(options: Options) -> str:
    return (
        f"The ritual takes {awakening.RITUAL_DAYS}; a school’s spell, {options.cosmos_school_days}; an invention, "
        f"{options.cosmos_invent_days}; raising FOR, {options.cosmos_training_days}."
    )


class SpellHeadedForm(CosmosForm):
    def heading(self) -> str:
        return self.entry.name


class ForgetForm(CosmosForm):
    def heading(self) -> str:
        return f"Forget {self.entry.name}"


class TaughtForm(CosmosForm):
    """It offers the schools' teachers, and starts at the best one of the student's own school."""

    def arrange(self) -> None:
        teachers = [each for each in people.teachers(self.world) if each.character != self.actor]
        if not teachers:
            self.drop("teacher")
            return
        choices = [
            (each.character.pk, f"{each}, of {words.listed(school.name for school in each.schools)}")
            for each in teachers
        ]
        own = [each for each in teachers if schools.named(each.schools, self.sheet.school)]
        best = people.best(own, self.actor)
        other = ("", "Someone without a sheet, or nobody")
        self.fields["teacher"] = one_of(
            "Teacher", [*choices, other], initial=best.character.pk if best else ""
        )


class LearnForm(TaughtForm):
    def arrange(self) -> None:
        super().arrange()
        sheet, magic = self.sheet, self.sheet.magic or 0
        offered = self._page_of_spells()
        studied = {record.spell for record in sheet.studying}
        fresh = [row for row in offered if row.key not in studied]
        choices = []
        for row in offered:
            warning = ", above your MAGIC" if row.level > magic else ""
            choices.append((row.pk, f"{row.name} · level {row.level}{warning}"))
        initial = next((row.pk for row in (*fresh, *offered)), None)
        self._own = {row.pk for row in offered if row.author_id and row.author_id == self.actor.owner_id}
        self.fields["spell"] = one_of("Spell", choices, required=True, initial=initial)
        self.fields["method"] = self._ways()
        if self.note:
            self.drop("method", "teacher", "instructor")
        if sheet.known:
            self.fields["forget"] = some_of("Forget, once it is learned", self.known_spells())
        self.offered = bool(offered)
        self.full = levels(sheet.known, reading.book(self.world, sheet)) + magic > sheet.known_limit

    def _ways(self) -> forms.Field:
        """Returns the choice of how to learn, which starts at inventing for the player's own spell."""
        if self.initial.get("spell"):
            return chips("How", METHODS.items(), self._usual_way(self.number("spell")))
        if self._own or not self.drawn:
            ways = {USUAL: "By inventing it if it is your own, or else from a school", **METHODS}
            return chips("How", ways.items(), USUAL)
        return chips("How", METHODS.items(), "school")

    def _usual_way(self, spell_id: int | None) -> str:
        return "invention" if spell_id in self._own else "school"

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        if data.get("method") == USUAL:
            data["method"] = self._usual_way(data["spell"])
        return data

    def _page_of_spells(self) -> list[Any]:
        """Returns a page of the unknown spells that match the search, and the chosen one wherever it is."""
        member, known, chosen = self.world.member, self.sheet.known, self.number("spell")
        self.search, rows = self.initial.get("q", ""), []
        if self.drawn or not chosen:
            found = entries.catalogue(member, reading.SYSTEM, self.search).exclude(key__in=known)
            self.page = Paginator(found, SPELLS_A_PAGE).get_page(self.initial.get("page"))
            rows = entries.in_brief(self.page.object_list)
        if chosen and chosen not in [row.pk for row in rows]:
            spell = entries.in_brief(entries.catalogue(member, reading.SYSTEM).filter(pk=chosen))
            rows[:0] = (row for row in spell if row.key not in known)
        return rows

    @property
    def write_up_query(self) -> str:
        """What the editor's address needs in order to start from the notebook's entry."""
        return f"?character={self.actor.pk}&notebook={self.number('notebook')}" if self.note else ""

    def heading(self) -> str:
        return "Write up a spell" if self.note else ""


class ReadyForm(CosmosForm):
    """A link can `add` one spell to those that are ticked. With none ready, it starts with all that fit."""

    def arrange(self) -> None:
        ticked = [self.held[key].id for key in self.sheet.ready]
        ticked += [entry.id for entry in self.held.values() if entry.id == self.number("add")]
        self.fields["spells"] = some_of(
            "Known spells", self.known_spells(), initial=ticked or self._fitting()
        )

    def _fitting(self) -> list[int]:
        chosen, room = [], self.sheet.ready_limit
        for entry in (self.held[key] for key in self.sheet.known):
            if entry.rules.level <= room:
                chosen.append(entry.id)
                room -= entry.rules.level
        return chosen


class DamageForm(CosmosForm):
    def arrange(self) -> None:
        made = reading.known_spells(self.world, self.actor.key)
        effects = [(each.id, f"{each.name} ({might(each.effect)})") for each in made]
        if effects:
            self.fields["shield"] = one_of("It hits", [("", self.actor.name), *effects])
        else:
            self.drop("shield")


class SaveForm(CosmosForm):
    def arrange(self) -> None:
        scores = [(name, f"{name} {score}") for name, score in self.sheet.current.items()]
        self.fields["characteristic"] = chips("Against", scores, "FOR")


class SkillForm(CosmosForm):
    """Offers the sheet's skills. Opened for an untrained roll, it asks for the skill's name."""

    def arrange(self) -> None:
        self.fields["untrained"].widget = forms.HiddenInput()
        if self.value("untrained") == "on":
            self.fields["skill"].initial = None
            self.fields["skill"].required = True
            self.fields["skill"].help_text = "One that isn’t on the sheet is rolled at −3."
            return
        skills = [(skill.name, str(skill)) for skill in self.sheet.skills]
        if self.sheet.magic is not None:
            skills.append(("MAGIC", awakening.rank(self.sheet.magic)))
        self.fields["skill"] = chips("Skill", skills, next((name for name, _ in skills), None))


class ImproviseForm(CosmosForm):
    def arrange(self) -> None:
        skills = [("", "None"), *((skill.name, str(skill)) for skill in self.sheet.skills)]
        label, advice = str(self.fields["skill"].label), "Its roll takes the place of the EDU save."
        self.fields["skill"] = one_of(label, skills, coerce=str, empty_value="", help_text=advice)
        if not self.sheet.skills:
            self.drop("skill")


class EffectForm(CosmosForm):
    def arrange(self) -> None:
        self.title = self.running.name

    def heading(self) -> str:
        return self.title


class ShelterForm(EffectForm):
    def arrange(self) -> None:
        super().arrange()
        inside = [each.pk for each in self.world.party() if each.key in self.running.inside]
        self.fields["inside"] = some_of("Who is inside", self.party(), initial=inside)


class NoteForm(CosmosForm):
    def heading(self) -> str:
        return f"Drop “{Truncator(self.note).chars(60)}” from the notebook" if self.note else ""


class RitualForm(CosmosForm):
    gm_only = ("days",)


class AwakenForm(TaughtForm):
    """It offers the rest of the course, as far as the granted days reach."""

    def arrange(self) -> None:
        super().arrange()
        listed = [(each.pk, each.name) for each in people.listed(self.world)]
        usual = "The teacher’s, if there is one" if "teacher" in self.fields else "None"
        self.fields["school"] = one_of("School to join", [("", usual), *listed])
        left = awakening.SCHOOL_DAYS - self.sheet.school_days
        self.fields["days"].initial = max(1, min(left, self.sheet.downtime))


class AskOnceForm(CosmosForm):
    """It doesn't ask again for what already waits."""

    def same_request(self) -> dict[str, Any]:
        """Returns the columns of a request for the same thing."""
        raise NotImplementedError

    def clean(self) -> None:
        super().clean()
        if self.errors or self.world.member.is_gm:
            return
        if waiting := self.actor.requests.filter(
            status=Request.Status.PENDING, **self.same_request()
        ).first():
            self.add_error(None, f"{self.actor.name} has already asked for {waiting.title}.")


class AskDaysForm(AskOnceForm):
    def arrange(self) -> None:
        self.fields["days"].help_text = what_days_buy(self.world.options(reading.SYSTEM))

    def same_request(self) -> dict[str, Any]:
        return {"kind": DOWNTIME, "amount": self.body.days, "reason": self.body.reason}


class MagicForm(AskOnceForm):
    omit = ("level",)

    def same_request(self) -> dict[str, Any]:
        return {"kind": MAGIC, "amount": awakening.next_magic(self.sheet)}

    def heading(self) -> str:
        return f"Rise to MAGIC-{awakening.next_magic(self.sheet)}"


class AdvanceForm(MovingOnForm, CosmosForm):
    """Opened with `resting`, it starts as a night's rest for the players' characters."""

    system = reading.SYSTEM

    def arrange(self) -> None:
        super().arrange()
        resting = self.players(reading.SYSTEM) if "resting" in self.initial else []
        self.fields["rest"] = some_of("Who rests", self.party(reading.SYSTEM), initial=resting)

    def must_ask(self) -> bool:
        return super().must_ask() or bool(self.world.campaign.fight)

    def heading(self) -> str:
        return "The party rests" if "resting" in self.initial else ""


class DowntimeForm(CosmosForm):
    def arrange(self) -> None:
        self.fields["days"].help_text = what_days_buy(self.world.options(reading.SYSTEM))
        preset = self.number("character")
        chosen = [preset] if preset else self.players(reading.SYSTEM)
        self.fields["characters"] = some_of("To", self.party(reading.SYSTEM), initial=chosen)


class BlastForm(CosmosForm):
    def arrange(self) -> None:
        radius = self.number("radius")
        within = f" within {words.figure(radius)} m" if radius else " in range"
        blast, waiting = self.number("blast"), reading.blasts(self.world)
        casters = [self.world.characters[who.key].pk for who, each in waiting if each.id == blast]
        others = [(pk, name) for pk, name in self.party(reading.SYSTEM) if pk not in casters]
        self.fields["characters"] = some_of(f"Who else was{within}", others)
