"""Importing a list: all of it or none. The slow work is done before the campaign is locked."""

from campaign import log
from campaign.errors import BadInput, Conflict
from campaign.membership import access
from campaign.models import Member
from rulebook import words
from spells import writing
from spells.lists import headings, reading
from spells.lists import plan as plans
from spells.lists.layout import layout_of
from spells.lists.plan import Catalogue, Plan
from spells.models import Spell

FAULTS_TOLD = 10


class Import:
    def __init__(self, member: Member, system: str, raw: bytes, choices: headings.Choices) -> None:
        access.require_gm(member, "import spells")
        self.member, self.system = member, system
        layout = layout_of(member.campaign, system)
        self.table = headings.read(raw, layout, choices)
        self.reading = reading.read(self.table, layout)
        self.catalogue = self._catalogue()
        self.plan = plans.make(self.reading, self.catalogue)

    def require_sound(self) -> None:
        if faults := self.plan.faults:
            more = " There are more after these." if len(faults) > FAULTS_TOLD else ""
            told = " ".join(map(str, faults[:FAULTS_TOLD]))
            raise BadInput(f"Nothing was imported. {told}{more}", "bad-list")

    def carry_out(self, previewed: str | None = None) -> None:
        """Writes the spells. `previewed` is the fingerprint of the plan that the GM agreed to."""
        self.require_sound()
        with log.locked(self.member):
            access.require_gm(self.member, "import spells")
            access.require_system(self.member, self.system)
            catalogue = self._catalogue()
            if _state(catalogue) != _state(self.catalogue):
                self.plan = plans.make(self.reading, catalogue)
                self.require_sound()
            if not self.plan.writes:
                return
            if previewed is not None and previewed != self.plan.fingerprint():
                raise Conflict("stale", "The file or the catalogue has changed since the preview.")
            written = self._write()
            writing.note(self.member, self.system, f"imports a spell list: {tally(self.plan)}", *written)

    def _catalogue(self) -> Catalogue:
        return {spell.name_key: spell for spell in writing.listed(self.member.campaign_id, self.system)}

    def _write(self) -> list[Spell]:
        plan, campaign = self.plan, self.member.campaign
        written = []
        for secret in (False, True):
            if texts := [item.text for item in plan.created if item.secret == secret]:
                written += writing.create(campaign, self.system, texts, approved=True, secret=secret)
        changed = [(item.old.spell, item) for item in plan.changed if item.old]
        writing.republish(self.system, [(spell, item.text) for spell, item in changed if item.reworded])
        for secret in (False, True):
            flipped = [spell for spell, item in changed if item.secret == secret and spell.secret != secret]
            for ids in writing.batches(flipped):
                Spell.objects.filter(pk__in=ids).update(secret=secret)
        return written + [spell for spell, _ in changed]


def tally(plan: Plan) -> str:
    """`3 new spells and 1 changed`."""
    new = words.count(len(plan.created), "new spell")
    if not plan.changed:
        return new
    changed = len(plan.changed)
    return f"{new} and {changed:,} changed" if plan.created else words.count(changed, "changed spell")


def _state(catalogue: Catalogue) -> set[tuple[int, int | None, bool]]:
    return {(spell.pk, spell.current_id, spell.secret) for spell in catalogue.values()}
