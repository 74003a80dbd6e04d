"""The campaign's time lines as undoable state. Like the clock, they hold for the characters of every game.

They are kept in the campaign's own row, so a sheet or a tile needs no query to say where someone is.
"""

from collections.abc import Iterator, Mapping, Sequence

from campaign.models import Campaign, Member
from characters.engine.play import Play
from characters.engine.stores import LogLine, Store
from characters.engine.world import World
from characters.models import Character
from rulebook.cosmos.timelines import HOME, PRIME, Place, Timelines

UNTRAVELLED = Timelines()


class TimelineStore(Store[Timelines]):
    """A campaign has one, under the key "timelines"."""

    kind = "timelines"
    state = Timelines

    def of(self, campaign: Campaign) -> Timelines:
        """Returns them as the row has them. An action asks its play instead."""
        return self.json.validate_python(campaign.timelines) if campaign.timelines else UNTRAVELLED

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Timelines]:
        return {self.kind: self.of(world.campaign)}

    def write(self, world: World, key: str, before: Timelines | None, after: Timelines | None) -> None:
        world.campaign.timelines = self.json.dump_python(
            after or UNTRAVELLED, mode="json", exclude_defaults=True
        )
        world.campaign.save(update_fields=["timelines"])

    def describe(self, world: World, before: Timelines | None, after: Timelines | None) -> Iterator[LogLine]:
        if before is None or after is None:
            return
        old, new = ({line.id: line for line in each.all_lines} for each in (before, after))
        for line_id, line in (old | new).items():
            if line_id not in old or line_id not in new:
                yield LogLine(f"Time lines: {'+' if line_id in new else '−'} {line.name}", secret=line.secret)
            elif old[line_id].name != line.name:
                yield LogLine(f"Time line {old[line_id].name} → {line.name}", secret=line.secret)
        keys = dict.fromkeys(each.character for each in before.travellers + after.travellers)
        for key, character in world.characters.among(keys).items():
            was, now = before.place_of(key), after.place_of(key)
            if was != now:
                # They may have been on a secret line while their sheet was secret too.
                left = "elsewhere" if was.line != PRIME and old[was.line].secret else before.worded(was)
                yield LogLine(f"{character.name}: {left} → {after.worded(now)}", (key,))


TIMELINES = TimelineStore()


def known(world: World) -> Timelines:
    """Returns the lines and travellers that this member may know of."""
    timelines = world.state(TIMELINES, TIMELINES.kind)
    if world.member.is_gm:
        return timelines
    travellers = world.characters.among(each.character for each in timelines.travellers)
    return timelines.as_known({key for key, each in travellers.items() if _is_seen(world.member, each)})


def _is_seen(member: Member, character: Character) -> bool:
    return character.is_known_to(member) and character.shows_numbers_to(member)


def have_begun(member: Member) -> bool:
    """Whether someone has shifted, as far as this member may know."""
    lines = TIMELINES.of(member.campaign).lines
    return bool(lines) and (member.is_gm or not lines[0].secret)


def place_of(campaign: Campaign, character: Character) -> Place:
    return TIMELINES.of(campaign).place_of(character.key)


def whereabouts(member: Member, character: Character) -> str:
    """Returns when and where a traveller is, or "" for one who is at home or whose sheet is secret."""
    timelines = TIMELINES.of(member.campaign)
    place = timelines.place_of(character.key)
    return timelines.worded(place) if place != HOME and _is_seen(member, character) else ""


def apart(play: Play) -> str:
    """Returns a sentence on those whom an action names, and who are in another time or line than its actor."""
    timelines = play.state(TIMELINES, TIMELINES.kind)
    if not (timelines.travellers and play.actor_key):
        return ""
    here = timelines.place_of(play.actor_key)
    named = play.characters.among(sorted(play.used)).values()
    away = [
        f"{each.name} is {timelines.worded(timelines.place_of(each.key))}"
        for each in named
        if timelines.place_of(each.key) != here and _is_seen(play.member, each)
    ]
    return f"Apart in time: {'; '.join(away)}. The GM rules on whether this reaches." if away else ""
