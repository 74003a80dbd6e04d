"""A store for state that is one row of a campaign's, with a column for each field."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, fields, replace
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from campaign.errors import Conflict
from characters.engine.play import Play
from characters.engine.stores import Store
from characters.engine.world import World

S = TypeVar("S")


class RowStore(Store[S]):
    """The model has `campaign` and `key`. The state has a `version`, which every change raises, even an undo."""

    model: type[Model]

    def rows(self, campaign_id: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(campaign_id=campaign_id)

    def derived(self, state: S) -> dict[str, Any]:
        """Returns the values of the columns that are worked out from the state."""
        return {}

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, S]:
        names = [field.name for field in fields(self.state)]  # type: ignore[arg-type]
        rows = self.rows(world.campaign.pk).filter(key__in=keys).values("key", *names)
        return {row["key"]: self.json.validate_python(row) for row in rows}

    def write(self, world: World, key: str, before: Any, after: Any) -> None:
        rows = self.rows(world.campaign.pk)
        if after is None:
            rows.filter(key=key).delete()
        elif before is None:
            rows.create(campaign_id=world.campaign.pk, key=key, **asdict(after), **self.derived(after))
        else:
            rows.filter(key=key).update(**asdict(after), **self.derived(after))

    def undone(self, now: Any, part: Mapping[str, Any], keeping: Container[str] = ()) -> Any:
        state: Any = super().undone(now, part, keeping)
        return replace(state, version=now.version + 1) if state and now else state

    def edit(self, play: Play, key: str, changes: Mapping[str, Any], seen: int | None = None) -> S:
        """Puts the state with these fields changed, and returns it. `seen` is the version that the editor read."""
        before: Any = play.state(self, key)
        if seen is not None and seen != before.version:
            raise Conflict(
                "changed", f"This {self.kind} was changed meanwhile. Read it again, and then edit it."
            )
        after: Any = replace(before, **changes)
        if after != before:
            play.put(self, key, replace(after, version=before.version + 1))
        return play.state(self, key)
