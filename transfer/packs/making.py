"""Making a pack from what a GM has ticked, together with whatever those things need."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpResponse
from pydantic import Field
from pydantic_core import to_json

from campaign import log, options
from campaign.errors import BadInput, NotFound
from campaign.membership import access
from campaign.models import Campaign, Member
from campaign.text import folded
from campaign.web.attachments import file_name, headers
from campaign.web.schemas import Body, Id, Line
from campaign.web.uploads import MB
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.models import Character
from gamenight.notes.models import Note
from rulebook.refusal import Refusal
from spells import entries
from spells.cosmos import schools as school_list
from spells.cosmos.models import School
from transfer.games import files_of
from transfer.packs import notes, npcs, schools, settings, spells
from transfer.packs.contents import MOST, PACK_FORMAT, PACK_MB
from transfer.packs.things import NOUNS, counted, digest, some
from transfer.reading import Json

KINDS = {"spells": "spell", "characters": "character", "schools": "school", "notes": "note"}
Ids = Annotated[list[Id], Field(max_length=20_000)]


class Selection(Body):
    name: Line = Field("", description="The pack’s name. The default is the campaign’s.")
    spells: Ids = []
    characters: Ids = Field([], description="NPCs only.")
    schools: Ids = []
    notes: Ids = []
    options: bool = Field(
        False, description="Also the Bridge Hack’s deities, temples and words that were edited."
    )
    everything: bool = Field(False, description="Every listed spell, NPC, school and note, and the options.")
    secrets: bool = Field(False, description="The GM’s notes, notes that aren’t shared, and secret spells.")


def offered(member: Member) -> dict[str, QuerySet[Any]]:
    """Returns what there is to tick, which is also what `everything` means."""
    campaign = member.campaign
    listed_schools = school_list.of_campaign(campaign.pk)
    return {
        "spells": entries.catalogue(member).filter(current__isnull=False),
        "characters": npcs.rows(campaign.pk).filter(archived=False),
        "schools": listed_schools if schools.GAME in campaign.systems else listed_schools.none(),
        "notes": notes.rows(campaign).filter(archived=False),
    }


class Made:
    """A pack's `parts`, and what the GM is told of them."""

    def __init__(self, member: Member, selection: Selection) -> None:
        self.selection = selection
        self.brought_along: list[str] = []
        """The names of what wasn't ticked, and is needed."""
        self.secrets: list[str] = []
        """A sentence on each kind of secret that goes."""
        self.left_out: list[str] = []
        """A sentence on each kind of thing that stays out."""
        with log.frozen(member):
            access.require_gm(member, "make a pack")
            self.world, self.campaign = World(member), member.campaign
            self._offered = offered(member) if selection.everything else {}
            self.parts = self._parts()

    @property
    def holds(self) -> str:
        lists = {kind: name for name, kind in KINDS.items()} | settings.LORE
        kinds = [kind for kind, name in lists.items() for _ in self.parts.get(name, ())]
        return counted([*kinds, *self.parts.keys() & {settings.OPTIONS}])

    def download(self) -> HttpResponse:
        content = to_json(
            {"spellwright": "pack", "format": PACK_FORMAT, **self.parts}, indent=1, ensure_ascii=True
        )
        if len(content) >= PACK_MB * MB:
            raise Refusal("too-large", f"A pack can be at most {PACK_MB} MB. Split this into smaller ones.")
        name = file_name(self.parts["name"], "pack.json")
        return HttpResponse(content + b"\n", headers=headers(name, "application/json"))

    def _parts(self) -> Json:
        characters = self._npcs()
        found = self._spells(characters)
        listed = spells.packed(found)
        keys = {key: spell["key"] for key, spell in listed.items()}
        parts = {
            "spells": list(listed.values()),
            "characters": [npcs.rekeyed(npc, keys) for npc in characters.values()],
            "schools": self._schools(found, characters),
            "notes": self._notes(),
            **self._settings(characters),
        }
        for name, most in MOST.items():
            if len(parts[name]) > most:
                message = f"A pack holds at most {most:,} {NOUNS[KINDS[name]][1]}."
                raise Refusal("too-large", f"{message} Split this into smaller ones.")
        head = {"name": self.selection.name or self.campaign.name, "source": _source(self.campaign)}
        return head | {name: part for name, part in parts.items() if part}

    def _ticked(self, name: str, rows: QuerySet[Any]) -> list[Any]:
        wanted = set(getattr(self.selection, name))
        if self._offered:
            wanted.update(self._offered[name].values_list("pk", flat=True))
        found = list(rows.filter(pk__in=wanted).order_by("pk")) if wanted else []
        if len(found) < len(wanted):
            raise NotFound(KINDS[name])
        return found

    def _tell(self, among: list[str], what: str, names: Iterable[str]) -> None:
        if listed := some(names):
            among.append(f"{what}: {listed}.")

    def _tell_secret(self, what: str, names: Iterable[str]) -> None:
        self._tell(self.secrets if self.selection.secrets else self.left_out, what, names)

    def _npcs(self) -> dict[str, Json]:
        rows = self._ticked("characters", Character.objects.filter(campaign=self.campaign))
        for row in rows:
            if not row.is_npc or row.arriving:
                raise BadInput(f"characters: {row.name} isn’t an NPC. Export them from their sheet instead.")
        keys = [row.key for row in rows]
        people = self.world.states(PEOPLE, keys).values()
        self._tell_secret("Your notes on NPCs", (person.name for person in people if person.gm_notes))
        hidden = (person.name for person in people if person.visibility != Character.Visibility.OPEN)
        self._tell(self.secrets, "NPCs whose sheets you keep from players", hidden)
        return npcs.packed(self.world, keys, secrets=self.selection.secrets)

    def _spells(self, characters: dict[str, Json]) -> list[entries.Entry]:
        had = self.world.spells(key for npc in characters.values() for key in npcs.spell_keys(npc))
        for game in self.campaign.games:
            names = {
                name for sheet in _sheets(characters, game) for name in files_of(game).spell_names(sheet)
            }
            had |= {entry.key: entry for entry in self.world.listed(game, sorted(names)).values() if entry}
        ticked = entries.read(self._ticked("spells", entries.visible(self.world.member)))
        ticked_keys = {entry.key for entry in ticked}
        self.brought_along += [entry.name for key, entry in had.items() if key not in ticked_keys]
        secret = (entry.name for entry in had.values() if entry.spell.secret)
        self._tell(self.secrets, "Secret spells that go with their NPCs, and stay secret", secret)
        others = [entry for entry in ticked if entry.key not in had]
        self._tell(self.left_out, "Drafts", (entry.name for entry in others if entry.spell.is_draft))
        others = [entry for entry in others if not entry.spell.is_draft]
        self._tell_secret("Secret spells", (entry.name for entry in others if entry.spell.secret))
        others = [entry for entry in others if self.selection.secrets or not entry.spell.secret]
        return sorted([*had.values(), *others], key=lambda entry: entry.id)

    def _schools(self, found: Sequence[entries.Entry], characters: dict[str, Json]) -> list[Json]:
        rows = school_list.of_campaign(self.campaign.pk)
        listed, ticked = list(rows), self._ticked("schools", rows)
        names = {entry.text.school for entry in found if entry.spell.system == schools.GAME}
        names |= {sheet["school"] for sheet in _sheets(characters, schools.GAME)}
        needed = [school_list.named(listed, name) for name in names if name]
        going: dict[str, School] = {}
        for school in listed:
            if school in ticked or school in needed:
                going.setdefault(folded(school.name), school)
        self.brought_along += [school.name for school in going.values() if school not in ticked]
        staying = {key for school in going.values() for key in school.teachers} - characters.keys()
        teachers = self.world.characters.among(staying).values()
        self._tell(self.left_out, "Teachers who aren’t in the pack", sorted(each.name for each in teachers))
        return [schools.packed(school, characters) for school in going.values()]

    def _notes(self) -> list[Json]:
        ticked = self._ticked("notes", Note.objects.filter(campaign=self.campaign, archived=False))
        unshared = dict.fromkeys(note for note in ticked if note.audience != Note.Audience.EVERYONE)
        self._tell_secret("Notes that aren’t shared", (note.title for note in unshared))
        return [notes.packed(note) for note in ticked if self.selection.secrets or note not in unshared]

    def _settings(self, characters: dict[str, Json]) -> Json:
        """Returns the options, and the edited lore that goes with them or that an NPC's sheet names."""
        with_options = self.selection.options or self.selection.everything
        sheets = _sheets(characters, settings.GAME)
        needed = {sheet[name] for sheet in sheets for name in ("patron", "temple")}
        parts: Json = {}
        for kind, name in settings.LORE.items():
            edited = settings.edited_lore(self.campaign, kind) if with_options or sheets else {}
            parts[name] = [row for key, row in edited.items() if with_options or key in needed]
            self.brought_along += [row.get("title") or row["name"] for row in parts[name]]
        if with_options:
            parts[settings.OPTIONS] = options.in_force(self.campaign.systems, self.campaign.options)
        return parts


def _sheets(characters: dict[str, Json], game: str) -> list[Json]:
    return [npc["sheets"][game] for npc in characters.values() if game in npc["sheets"]]


def _source(campaign: Campaign) -> str:
    return digest([campaign.pk, campaign.created.isoformat()])
