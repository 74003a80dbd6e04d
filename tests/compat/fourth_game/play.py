"""Installs the game in this folder, as docs/architecture.md said to in the release of format 1, and plays it.

The game uses only that release's modules and names. Don't bring it up to date.
"""

import os
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command
from django.test import Client

from spellwright import settings

HERE = Path(__file__).parent
for layer in ("rulebook", "spells", "characters"):
    import_module(layer).__path__.append(str(HERE / layer))
settings.SPELLWRIGHT_SYSTEMS["luck"] = "Luck"
settings.INSTALLED_APPS += ["spells.luck", "characters.luck"]
settings.TEMPLATES[0]["DIRS"].append(HERE / "templates")
settings.STATICFILES_DIRS.append(HERE / "static")
os.environ["DJANGO_SETTINGS_MODULE"] = "spellwright.settings"
django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)


def sign_in(name):
    from campaign.models import Token, User

    user = User.objects.create(name=name)
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {Token.issue(user)}"})
    client.force_login(user)
    return client


def get(client, path):
    response = client.get(path)
    assert response.status_code == 200, (path, response.content)
    return response


def post(client, path, body=None):
    response = client.post(f"/api/v1{path}", body or {}, content_type="application/json")
    assert response.status_code in (200, 201), (path, response.content)
    return response.json()


gm, player = sign_in("gm"), sign_in("player")
campaign = f"/campaigns/{post(gm, '/campaigns', {'name': 'Fair', 'systems': ['luck']})['id']}"
post(player, f"/invites/{post(gm, f'{campaign}/invites')['token']}/accept")
pip = f"/characters/{post(player, f'{campaign}/characters', {'name': 'Pip', 'luck': {}})['id']}"
[clover] = get(player, f"/api/v1{campaign}/spells").json()["items"]

sheet = get(player, pip).text
assert f'href="{pip}/do/luck/wish?spell={clover["id"]}"' in sheet
assert "Clover, Rank 1" in sheet
get(player, f"{pip}/do/luck/wish?spell={clover['id']}")

waiting = post(gm, f"{pip}/luck/wish", {"spell": clover["id"], "by_hand": True})["event"]
wished = post(gm, f"/events/{waiting['id']}/answer", {"rolls": {"wish": [5]}})
assert wished["character"]["luck"] == {"luck": 2, "tokens": ["Clover"]}
assert [change["text"] for change in wished["event"]["changes"]] == ["Luck 3 → 2", "Tokens: + Clover"]

dawn = post(gm, f"{campaign}/dawn")["event"]
assert "Luck 3" in get(gm, f"{campaign}/screen").text
post(gm, f"/events/{dawn['id']}/undo")
assert "Luck 2" in get(gm, f"{campaign}/screen").text

request = post(player, f"{pip}/luck/beg")["event"]["result"]["request"]
assert post(gm, f"/requests/{request}/approve")["character"]["luck"]["luck"] == 3

assert get(player, f"/api/v1{pip}/sheet.pdf").content.startswith(b"%PDF")
assert "keep the charm" in get(player, f"{campaign}/rules").text
moved = post(gm, "/campaigns/import", get(gm, f"/api/v1{campaign}/export").getvalue())
[again] = get(gm, f"/api/v1/campaigns/{moved['id']}/characters").json()["items"]
assert again["luck"] == {"luck": 3, "tokens": ["Clover"]}
print("Played.")
