"""Importing a list: all of it or none. The slow work is done before the campaign is locked."""

from itertools import repeat

from campaign import log
from campaign.errors import BadInput, Conflict
from campaign.membership import access
from campaign.models import Event, Member, Mention
from campaign.text import folded
from rulebook import words
from spells import importing, writing
from spells.lists import headings, questions, reading
from spells.lists import plan as plans
from spells.lists.choices import Choices
from spells.lists.layout import NAME, layout_of
from spells.lists.plan import Plan
from spells.staging import Rows

FAULTS_TOLD = 10


class Import:
    def __init__(self, member: Member, system: str, raw: bytes, choices: Choices) -> None:
        access.require_gm(member, "import spells")
        self.member, self.system = member, system
        layout = layout_of(member.campaign, system)
        self.file = headings.read(raw, layout, choices)
        self.reading = reading.read(self.file, layout)
        self._names = {folded(line.values[NAME]) for line in self.reading.lines}
        self._staged: tuple[importing.Staged, Rows] | None = None
        self._plan()

    def require_sound(self) -> None:
        if self.plan.faults:
            faults = [each for each in self.questions if each.blocks]
            more = " There are more after these." if len(faults) > FAULTS_TOLD else ""
            told = " ".join(map(str, faults[:FAULTS_TOLD]))
            raise BadInput(f"Nothing was imported. {told}{more}", "bad-list")

    @property
    def is_undoable(self) -> bool:
        return self.plan.writes <= importing.MOST_UNDOABLE

    @property
    def warnings(self) -> list[str]:
        return self.plan.warnings + ([] if self.is_undoable else [importing.TOO_LARGE_TO_UNDO])

    def prepare(self) -> tuple[importing.Staged, Rows]:
        """Makes the rows that `carry_out` will write. A caller who opens a transaction calls this first."""
        self.require_sound()
        self._staged = self._staged or self._stage()
        return self._staged

    def carry_out(self, previewed: str | None = None) -> Event | None:
        """Writes the spells, if any differ. `previewed` is the fingerprint of the plan that the GM agreed to."""
        self.prepare()
        is_agreed = previewed is None or previewed == self.plan.fingerprint()
        with log.locked(self.member):
            access.require_gm(self.member, "import spells")
            access.require_system(self.member, self.system)
            if self._state() != self._planned_on:
                self._plan()
                is_agreed = previewed is None or previewed == self.plan.fingerprint()
            staged, mentions = self.prepare()
            if not self.plan.writes:
                return None
            if not is_agreed:
                raise Conflict("stale", "The file or the catalogue has changed since the preview.")
            staged.write()
            event = writing.note(self.member, self.system, f"imports a spell list: {tally(self.plan)}")
            mentions.insert(repeat((event.pk, event.seq)))
            if self.is_undoable:
                importing.make_undoable(event, [staged])
            return event

    def _stage(self) -> tuple[importing.Staged, Rows]:
        """Returns the spells' rows, and those that file the import's event under each."""
        staged = importing.Staged(self.member.campaign, self.system)
        for item in (*self.plan.created, *self.plan.changed):
            if item.spell:
                staged.change(item.spell, item.text if item.reworded else None, secret=item.secret)
            else:
                staged.add(item.text, secret=item.secret)
        mentions = Rows(Mention, ["event", "seq"])
        for key in staged.keys:
            mentions.add(Mention(campaign_id=self.member.campaign_id, subject=key, touched=True))
        return staged, mentions

    def _plan(self) -> None:
        self._planned_on = self._state()
        listed = writing.listed(self.member.campaign_id, self.system).iterator()
        catalogue = {spell.name_key: spell for spell in listed if self._is_named(spell.name_key)}
        self.plan = plans.make(self.reading, catalogue)
        self.questions = questions.of(self.plan)
        self._staged = None

    def _state(self) -> set[tuple[str, int, int | None, bool]]:
        """Returns what the plan depends on: the listed spells that the file names, as they now stand."""
        listed = writing.listed(self.member.campaign_id, self.system)
        rows = listed.values_list("name_key", "pk", "current_id", "secret")
        return {row for row in rows if self._is_named(row[0])}

    def _is_named(self, name_key: str) -> bool:
        return name_key.partition("\n")[0] in self._names


def tally(plan: Plan) -> str:
    """`3 new spells and 1 changed`."""
    new = words.count(len(plan.created), "new spell")
    if not plan.changed:
        return new
    changed = len(plan.changed)
    return f"{new} and {changed:,} changed" if plan.created else words.count(changed, "changed spell")
