"""Importing a pack: all of it or none, as one event. It is planned before the campaign is locked."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Literal

from ninja import Schema
from pydantic import Field

from campaign import log
from campaign.errors import BadInput, Conflict
from campaign.membership import access
from campaign.models import Event, Member, new_key
from campaign.text import folded
from campaign.web.schemas import Body
from characters.engine import journal
from characters.engine.action import Action, Outcome
from characters.engine.play import Play
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from spells import importing
from spells.models import Spell
from spells.writing import CATALOGUE
from transfer.packs import memory, notes, npcs, schools, settings, spells
from transfer.packs.contents import Pack
from transfer.packs.things import NOUNS, Thing, counted, digest, some


class Choices(Schema):
    take: list[str] = Field(
        default=[], description="The ids of the things for which the pack’s version wins."
    )
    keep: list[str] = Field(
        default=[], description="The ids of the things that stay as the campaign has them."
    )
    conflicts: Literal["ask", "keep", "take"] = Field(
        default="ask", description="What to do with the other conflicts."
    )


class Import:
    """What a pack would do to a campaign. Nothing changes until `carry_out`."""

    def __init__(
        self, member: Member, pack: Pack, choices: Choices, origin: str = Spell.Origin.TABLE
    ) -> None:
        self.member, self.pack, self.choices, self.origin = member, pack, choices, origin
        self.doing = f"imports the pack “{pack.file.name}”"
        self.left_out: list[str] = []
        """For a copy, a sentence on each kind of thing that its selection leaves out."""
        self._staged: list[importing.Staged] | None = None
        self._made: dict[str, list[Any]] = {}
        """What `write` leaves for the snapshot, as the fields of `undoing.Before`."""
        with log.frozen(member):
            access.require_gm(member, "import a pack")
            self._plan()

    def of(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in kinds]

    def having(self, status: str) -> list[Thing]:
        return [thing for thing in self.things if thing.status == status]

    def written(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.of(*kinds or NOUNS) if thing.is_written]

    @property
    def is_undoable(self) -> bool:
        return len(self.written()) <= importing.MOST_UNDOABLE

    @property
    def tally(self) -> str:
        """`adds 3 spells and 1 NPC; updates 1 note`."""
        deeds = {"adds": self.having("created"), "updates": self.having("updated"), "keeps": self._newly_kept}
        return "; ".join(f"{verb} {counted(each.kind for each in of)}" for verb, of in deeds.items() if of)

    def prepare(self) -> None:
        """Makes the spells' rows. A caller who opens a transaction calls this first."""
        if self._staged is None:
            self._staged, self._spell_keys = spells.stage(
                self.member.campaign, self.pack, self.of("spell"), self.origin
            )

    def carry_out(self, deed: str = "", previewed: str | None = None) -> Event | None:
        """Returns the event, or None if there is nothing to do. `previewed` is the `fingerprint` that the GM saw."""
        self.prepare()
        with log.locked(self.member) as campaign:
            access.require_gm(self.member, "import a pack")
            if campaign.seq != self._planned_at:
                self._plan()
                self.prepare()
            if not self.tally:
                return None
            if previewed not in (None, self.fingerprint):
                raise Conflict("stale", "The pack or the campaign has changed since the preview.")
            deed = deed or f"{self.doing}, which {self.tally}"
            action = IMPORT if self.written("character") else ADD_TO_CATALOGUE
            event = journal.perform(self.member, action, job=self, deed=deed)
            event.changes = [*self._lines(), *event.changes]
            event.save(update_fields=["changes"])
            if self.is_undoable:
                made = [*self._made["characters"], *self._made["notes"]]
                importing.make_undoable(event, self._staged or (), made, **self._made)
            return event

    def write(self, play: Play) -> None:
        for staged in self._staged or ():
            staged.write()
            play.named.update(staged.keys)
        new_schools = schools.new_names(self.of("school"))
        unattended = sorted(new_schools - schools.members(play.campaign, new_schools).keys())
        npc_keys = npcs.write(play, self.pack, self.of("character"), self._spell_keys)
        schools.write(play, self.written("school"), npc_keys)
        self._made = {
            "characters": [npc_keys[each.item.key] for each in self.of("character") if each.row is None],
            "schools": unattended,
            "notes": notes.write(play, self.written("note")),
            "settings": list(map(asdict, settings.write(play.campaign, self.written(*settings.KINDS)))),
        }
        play.named.update(self._made["characters"], self._made["notes"])
        wrote = [[thing.id, *each] for thing in self._unremembered for each in thing.digests.items()]
        play.put(
            memory.IMPORTS, new_key(), memory.ImportState(self.pack.file.name, self.pack.file.source, wrote)
        )

    def _plan(self) -> None:
        world, campaign, pack = World(self.member), self.member.campaign, self.pack
        remembered = memory.recall(campaign.pk, pack.file.name, pack.file.source)
        characters = list(npcs.things(world, pack, remembered)) if pack.file.characters else []
        self.things = [
            *spells.things(campaign, pack, self.origin),
            *characters,
            *schools.things(campaign, pack, characters),
            *notes.things(campaign, pack, remembered),
            *settings.things(campaign, pack),
        ]
        for thing in self.things:
            thing.judge(remembered.get(thing.id, {}))
        seen = [(each.id, each.status, each.digests, each.ours, each.secret) for each in self.things]
        self.fingerprint = digest(seen)
        self._choose()
        notes.require_room(campaign, self.written("note"))
        self._unremembered = [
            thing
            for thing in self.things
            if thing.status != "conflict"
            and not thing.digests.items() <= remembered.get(thing.id, {}).items()
        ]
        self._newly_kept = [thing for thing in self._unremembered if thing.kept]
        self.warnings = [*self._unplayed(), *self._cautions()]
        self._planned_at = campaign.seq
        self._staged = None

    def _choose(self) -> None:
        choices = self.choices
        sides = dict.fromkeys(choices.take, "take") | dict.fromkeys(choices.keep, "keep")
        if unknown := sides.keys() - {thing.id for thing in self.things}:
            raise BadInput(f"The pack has no thing with the id “{min(unknown)[:200]}”.")
        if both := set(choices.take) & set(choices.keep):
            raise BadInput(f"“{min(both)}” can’t be both taken and kept.")
        for thing in self.things:
            side = sides.get(thing.id, choices.conflicts if thing.status == "conflict" else "ask")
            if side != "ask":
                thing.choose(side)

    def _unplayed(self) -> Iterator[str]:
        file, games = self.pack.file, self.member.campaign.games
        for name, system in all_systems().items():
            if name in games:
                continue
            sheets = [npc for npc in file.characters if name in npc.sheets]
            kinds = ["spell" for spell in file.spells if spell.system == name]
            kinds += ["character" for npc in sheets if not npcs.is_playable(npc, games)]
            if name == schools.GAME:
                kinds += ["school" for _ in file.schools]
            if name == settings.GAME:
                kinds += [kind for kind, part in settings.LORE.items() for _ in getattr(file, part)]
            if kinds:
                yield f"This campaign doesn’t play {system.title}, so it leaves out {counted(kinds)}."
            if partly := some(npc.name for npc in sheets if npcs.is_playable(npc, games)):
                yield f"This campaign doesn’t play {system.title}, so it leaves out that sheet of {partly}."

    def _cautions(self) -> Iterator[str]:
        campaign, new = self.member.campaign, self.having("created")
        if secret := some(thing.name for thing in self.written("spell") if thing.secret):
            yield f"Secret spells, which stay secret here: {secret}."
        if drafts := some(spells.clashing_drafts(campaign, [each for each in new if each.kind == "spell"])):
            yield f"A player’s draft has the same name, and will need another to be approved: {drafts}."
        played = Character.objects.filter(campaign=campaign, archived=False).exclude(owner=None, played_by="")
        names = set(map(folded, played.values_list("name", flat=True)))
        if namesakes := some(
            each.name for each in new if each.kind == "character" and folded(each.name) in names
        ):
            yield f"A player’s character has the same name, and stays as it is beside the NPC: {namesakes}."
        if not self.is_undoable:
            yield importing.TOO_LARGE_TO_UNDO

    def _lines(self) -> Iterator[dict[str, object]]:
        """Yields the log's lines for what the stores' own lines leave out."""
        for word, status in (("New", "created"), ("Updated", "updated")):
            for kind, (_, plural) in NOUNS.items():
                names = some(thing.name for thing in self.of(kind) if thing.status == status)
                if names and kind not in settings.KINDS:
                    yield {"who": "", "text": f"{word} {plural}: {names}", "secret": True}
        for thing in self.written(*settings.KINDS):
            for edit in thing.edits:
                text = f"{edit.label}: {edit.old or 'none'} → {edit.new or 'none'}"
                yield {"who": thing.name, "text": text, "secret": True}


def _run(play: Play, body: Body, job: Import, deed: str) -> Outcome:
    job.write(play)
    return Outcome(f"{play.member.user.name} {deed}.", undoable=job.is_undoable, for_gm=True)


IMPORT = Action("pack", "Import a pack", Body, _run, group="other", gm_only=True)
# A spell that only the catalogue's own events mention is on no sheet, so the GM can still delete it outright.
ADD_TO_CATALOGUE = Action(CATALOGUE, "Catalogue", Body, _run, group="other", gm_only=True)
