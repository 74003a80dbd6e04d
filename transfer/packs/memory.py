"""What each import of a pack wrote. Undoing the import forgets it, and a campaign's file keeps it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

from django.db.models import Q
from pydantic import Field

from campaign.web.schemas import Body, Name, Text
from characters.engine.row_store import RowStore
from characters.engine.stores import LogLine
from characters.engine.world import World
from transfer.features import RowFiles
from transfer.formats import Count, Key
from transfer.packs.models import Import


@dataclass(frozen=True)
class ImportState:
    name: str
    source: str
    wrote: list[list[str]]
    version: int = 0


class ImportPart(Body):
    name: Name
    source: Key | Literal[""]
    wrote: list[Annotated[list[Text], Field(min_length=3, max_length=3)]]
    version: Count


class Imports(RowStore[ImportState]):
    kind = "pack"
    state = ImportState
    model = Import

    def preview(self, world: World, now: ImportState | None, then: ImportState | None) -> list[LogLine]:
        return [LogLine(f"“{each.name}” no longer counts as imported") for each in (now, then) if each]


IMPORTS = Imports()


def recall(campaign_id: int, name: str, source: str) -> dict[str, dict[str, str]]:
    """Returns the digests that earlier copies of a pack left, by thing and field.

    An earlier copy has the same name, or was made in the same campaign.
    """
    copies = Q(name=name) | Q(source=source) if source else Q(name=name)
    digests: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for wrote in IMPORTS.rows(campaign_id).filter(copies).order_by("pk").values_list("wrote", flat=True):
        for thing, field, digest in wrote:
            digests[thing][field] = digest
    return dict(digests)


class ImportFiles(RowFiles[ImportState]):
    name = "packs"
    store = IMPORTS
    row_body = ImportPart


FILES = ImportFiles()
