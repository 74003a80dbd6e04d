"""A file's spells: checked one at a time, and kept only as rows that are ready for the database."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from campaign import name_keys
from campaign.models import Campaign
from rulebook import names
from spells import writing
from spells.kinds import kind_of
from spells.models import Revision, Spell
from spells.staging import Revisions, Rows, link_new
from transfer.formats import RevisionPart, SpellPart
from transfer.reading import Damaged, at, check_each
from transfer.states import require_distinct


class Catalogue:
    def __init__(self, parts: Sequence[SpellPart]) -> None:
        self.parts = parts
        self.spells = Rows(Spell, ["campaign", "name_key"])
        self.revisions = {
            system: Revisions(system) for system in dict.fromkeys(part.system for part in parts)
        }
        self.names: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """Each spell's name in force, by its game and then its key."""
        self.revision_keys: dict[str, list[str]] = {}
        """The keys of each spell's revisions, oldest first."""
        check_each("spells", parts, self._add)

    def _add(self, part: SpellPart) -> None:
        if not part.revisions:
            raise Damaged("A spell has at least one.", "revisions")
        if (part.current is None) != (part.approved_at is None):
            raise Damaged("A spell has this if it has a current revision, and only then.", "approved_at")
        keys, approved = [], None
        for number, row in enumerate(part.revisions):
            with at("revisions", number):
                revision = RevisionPart.model_validate(row)
                with at("text"):
                    text = kind_of(part.system).text.model_validate(revision.text)
            self.revisions[part.system].add(text, revision.key)
            keys.append(revision.key)
            if revision.key == part.current:
                approved = text
        require_distinct(keys, "key", "revisions")
        self.revision_keys[part.key] = keys
        in_force = approved or text
        spell = Spell(**part.model_dump(exclude={"current", "revisions"}))
        writing.index(spell, in_force)
        self.spells.add(spell)
        self.names[part.system][part.key] = in_force.name

    def require_distinct_names(self) -> None:
        """Refuses two spells in one game's catalogue whose names are spelled alike."""
        listed = (
            (part.system, names.spelling(self.names[part.system][part.key]))
            if part.current and not part.archived
            else None
            for part in self.parts
        )
        require_distinct(listed, "name", "spells")

    def write(self, campaign: Campaign) -> None:
        held: dict[str, str] = {}
        for by_key in self.names.values():
            held.update(zip(by_key, name_keys.keys_for(list(by_key.values())), strict=True))
        self.spells.insert((campaign.pk, held[part.key]) for part in self.parts)
        stored = Spell.objects.filter(campaign=campaign)
        ids = dict(stored.values_list("key", "pk"))
        for system, revisions in self.revisions.items():
            of_game = [part for part in self.parts if part.system == system]
            owners = [
                (ids[part.key], number + 1) for part in of_game for number in range(len(part.revisions))
            ]
            revisions.write(campaign.pk, owners)
        link_new(campaign.pk)
        for part in self.parts:
            if part.current not in (None, self.revision_keys[part.key][-1]):
                current = Revision.objects.filter(spell=OuterRef("pk"), key=part.current).values("pk")
                stored.filter(key=part.key).update(current=Subquery(current))
