"""A downtime in a test's group, and the steps that are lined up for it."""

from tests.characters.cosmos.factories import Medium

DAMAGE, SHIELD = "Damage 1", "Force Shield 1"
FAIL, PASS = [1, 1], [6, 6]


def step(action, repeat=False, **body):
    return {"action": f"cosmos/{action}", "body": body, "repeat": repeat}


def open_downtime(group, days=45, **fields):
    return f"/downtimes/{group.gm.post(f'{group.url}/downtimes', {'days': days, **fields}, 201)['id']}"


def line_up(who, *steps, by=None, status=None):
    return (by or who.group.player).post(f"{who.url}/downtime", {"steps": list(steps)}, status)


def chances(who, *steps):
    return [each["chance"] for each in line_up(who, *steps)["steps"]]


def resolve(group, downtime, **rolls):
    return group.gm.post(f"{downtime}/resolve", {"rolls": rolls})["event"]


def account(who, by=None):
    return (by or who.group.player).get(f"{who.url}/downtime")["account"]


def allowed_to_study(who, name=DAMAGE, **terms):
    """Returns the spell's id."""
    spell = who.group.spell(name)
    who.do("learn", spell=spell, **terms)
    return spell


def teacher(group, level=3, **fields):
    """Returns a teacher of the campaign's first school, with that school."""
    master = Medium(
        group, name="Master Oru", skills={"Instructor": level}, **{"visibility": "name-only", **fields}
    )
    school = group.gm.get(f"{group.url}/schools")["items"][0]
    group.gm.patch(f"{group.url}/schools/{school['id']}", {"teachers": [master.id]})
    return master, school
