"""Spells on their way to the catalogue, made through the API."""


def draft(group, person, name="Frost Kiss", **fields):
    made = person.post(
        f"{group.url}/spells", {"system": "sorcery", "name": name, "gp": 2, "pp": 1, **fields}, 201
    )
    return f"/spells/{made['id']}", made["id"]


def pending(group):
    return [each["id"] for each in group.gm.get(f"{group.url}/requests?status=pending")["items"]]


def approved(group):
    spell, spell_id = draft(group, group.player)
    group.player.post(f"{spell}/submit")
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    return spell, spell_id
