"""A school as undoable state."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from campaign import name_keys
from characters.engine.row_store import RowStore
from characters.engine.stores import LogLine, Readout
from characters.engine.world import World
from rulebook.cosmos import labels
from spells.cosmos import schools
from spells.cosmos.models import School


@dataclass(frozen=True)
class SchoolState:
    """`founder` and `teachers` are characters' keys."""

    name: str
    color: str = ""
    founder: str = ""
    description: str = ""
    teachers: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    version: int = 0


class SchoolStore(RowStore[SchoolState]):
    kind = "school"
    state = SchoolState
    model = School
    gm_undoes = True

    def subjects(self, key: str, state: SchoolState) -> tuple[str, ...]:
        # Undoing a founding removes the school, so it has to wait for the undoing of any edit.
        return (key, state.founder) if state.founder else (key,)

    def write(self, world: World, key: str, before: SchoolState | None, after: SchoolState | None) -> None:
        campaign_id, rows = world.campaign.pk, self.rows(world.campaign.pk)
        if after is None:
            rows.filter(key=key).delete()
        elif before is None:
            if after.founder:  # The same undo may have listed it already, through its founder's sheet.
                rows.filter(founder=after.founder).delete()
            name_key = schools.free_name_key(campaign_id, after.name)
            rows.create(campaign_id=campaign_id, key=key, name_key=name_key, **asdict(after))
        else:
            schools.require_free_name(campaign_id, after.name, but=key)
            name_key = name_keys.key_for(after.name, rows.get(key=key).name_key)
            rows.filter(key=key).update(name_key=name_key, **asdict(after))

    def readout(self, world: World, state: SchoolState) -> Readout:
        teachers = world.characters.among(state.teachers)
        return {
            "Name": state.name,
            labels.COLOR: state.color,
            "Teachers": [LogLine(each.name, (key,)) for key, each in teachers.items()],
        }

    def describe(
        self, world: World, before: SchoolState | None, after: SchoolState | None
    ) -> Iterator[LogLine]:
        yield from super().describe(world, before, after)
        if before and after and before.description != after.description:
            yield LogLine("Description edited")


SCHOOLS = SchoolStore()
