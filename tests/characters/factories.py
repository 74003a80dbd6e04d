"""Characters who are ready to play."""

from tests.factories import id_of

SORCERY = {"gp_total": 30, "pp_max": 10, "hp_max": 20, "resolve": 3}
COSMOS = {"profile": "777A98", "for_max": 9, "magic": 1}
BRIDGE = {"attributes": {"int": "9C"}, "temple": "gods", "patron": "7C"}


def hero(group, person, name="Mika", **fields):
    """Level 3 with Minor Blast, a medium with Damage 1 ready, and a full deck."""
    address = group.character(person, name, sorcery=SORCERY, cosmos=COSMOS, bridge=BRIDGE, **fields)
    damage = group.spell("Damage 1")
    group.prepare(address, "sorcery/buy-level", level=3)
    group.prepare(address, "sorcery/learn", spell=group.spell("Minor Blast"), pay="pick")
    group.prepare(address, "cosmos/learn", spell=damage, method="known")
    group.prepare(address, "cosmos/ready", spells=[damage])
    return address


def blast(group, person, address, status=None, **body):
    body = {"spell": group.spell("Minor Blast"), "targets": [{"name": "Crate"}], **body}
    return person.post(f"{address}/sorcery/cast", body, status)


def blast_without_dice(group, person, address):
    """A cast that rolls nothing, so that its player can undo it."""
    group.gm.patch(f"/spells/{group.spell('Minor Blast')}", {"damage": ""})
    return blast(group, person, address)


def damage(group, person, address, status=None, **body):
    body = {"spell": group.spell("Damage 1"), "target": {"name": "Crate", "force": None}, **body}
    return person.post(f"{address}/cosmos/cast", body, status)


def at(address):
    return {"character": id_of(address)}
