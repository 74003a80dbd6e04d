"""Steps of a plan, as the API takes them."""


def level(number):
    return {"action": "sorcery/buy-level", "body": {"level": number}}


def learn(spell, system="sorcery", **body):
    return {"action": f"{system}/learn", "body": {"spell": spell, **body}}


def boost(spell, kind="range-boost"):
    return {"action": "sorcery/buy-metamagic", "body": {"spell": spell, "kind": kind}}


def gimmick(name, gp):
    return {"action": "sorcery/buy-gimmick", "body": {"name": name, "gp": gp}}


def starter(who):
    """14 + 0 + 1 + 1 + 2 = 18 GP, and a level 3 pick."""
    blast, lure = who.spell("Minor Blast"), who.spell("Lure")
    return [level(3), learn(blast), learn(lure, pay="gp"), boost(blast), gimmick("Wings", 2)]


def plan(who, steps, route="", status=200, **body):
    return who.person.post(f"{who.url}/plan{route}", {"steps": steps, **body}, status)


def send(who, steps):
    """Returns the address of the request."""
    return f"/requests/{plan(who, steps, '/submit')['event']['result']['request']}"


def codes(tried):
    return [step["refusal"] and step["refusal"]["code"] for step in tried["steps"]]


def kept_titles(who):
    return [step["title"] for step in who.person.get(f"{who.url}/plan/saved")["steps"]]
