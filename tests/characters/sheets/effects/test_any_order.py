"""Spells of all three games are cast, ended and undone in any order, and `model` says what must follow."""

from collections import Counter
from copy import deepcopy

import pytest

from tests.characters.sheets.effects.model import CAPACITY, FALLS_AT, PEOPLE, RAT, SPELLS, is_harmful, total
from tests.characters.sheets.effects.table import NEVER_CAST_OPENLY, SHEETS, Table, repertoire, waiting_ids
from tests.factories import id_of
from tests.rolls import HIT, MISS
from tests.rulebook.cosmos.factories import COUNTER

pytestmark = pytest.mark.slow

HANDS = {True: ["2H", "3H", "4H", "5H"], False: ["KH", "KD", "KS", "QH"]}
WEIGHTS = {
    "cast": 14,
    "harm": 9,
    "curse": 5,
    "recast": 6,
    "copy": 4,
    "put": 3,
    "rival": 3,
    "run_out": 3,
    "counter": 4,
    "cure": 4,
    "settle": 12,
    "dismiss": 3,
    "next": 20,
    "end_own_turn": 8,
    "move": 3,
    "remove": 3,
    "add": 4,
    "fell": 3,
    "revive": 8,
    "archive": 2,
    "bring_back": 8,
    "advance": 3,
    "end_scene": 1,
    "undo": 7,
}


class Evening(Table):
    """Each step does one thing to the app and to the model. It returns False if it has nothing to do it to."""

    def __init__(self, group, seed, timing):
        super().__init__(group, seed, timing)
        self.past, self.reached = [], Counter()

    def play(self, steps):
        for number in range(steps):
            before = deepcopy(self.model)
            step = self.take_a_step()
            if step != "undo" and self.event:
                self.past.append((before, self.event["id"]))
            print(number, step, self.event and self.event["summary"])
            self.reached[step] += 1
            self.check()

    def take_a_step(self):
        """Takes a step that can be taken, and returns its name. A kind that has been rare so far is likelier."""
        weights = [weight + (20 if self.reached[step] < 2 else 0) for step, weight in WEIGHTS.items()]
        while True:
            [step] = self.chance.choices(list(WEIGHTS), weights)
            if getattr(self, step)() is not False:
                return step

    def sometimes(self, share):
        return self.chance.random() < share

    def in_play(self):
        return [name for name in PEOPLE if name not in self.model.archived]

    def can_cast(self, name):
        model = self.model
        has_cards = PEOPLE[name].game != "bridge" or model.lost[name] < CAPACITY["bridge"] - 4
        return model.can_act(name) and has_cards and not (name in model.busy and name in model.order)

    def hand_of(self, name, *others):
        """Returns who acts for a character. Only the GM can aim at the hidden."""
        needs_the_gm = any(PEOPLE[each].hidden for each in others) or self.sometimes(0.2)
        return "gm" if needs_the_gm else PEOPLE[name].owner

    def id_on_sheet(self, borne):
        caster = borne.caster and id_of(self.urls[borne.caster])
        shown = self.sheets[borne.bearer]["affected_by"]
        [found] = [each["id"] for each in shown if (each["name"], each["caster"]) == (borne.name, caster)]
        return found

    def cast(self, caster=None, name=None, target=None):
        caster = caster or self.pick(PEOPLE)
        name, target = name or self.pick(repertoire(caster)), target or self.pick(self.in_play())
        spell, targets = SPELLS[name], [target]
        if not self.can_cast(caster) or name not in repertoire(caster):
            return False
        if spell.area:
            targets = [each for each in self.in_play() if each != caster and self.sometimes(0.4)]
        unseen = any(PEOPLE[each].hidden for each in (caster, *targets))
        in_secret = not unseen and (name in NEVER_CAST_OPENLY or self.sometimes(0.15))
        by, works = "gm" if in_secret else self.hand_of(caster, *targets), self.sometimes(0.85)
        body, works, terms = getattr(self, f"{spell.game}_cast")(spell, caster, targets, works)
        body |= {"spell": self.spells[name], "secret": in_secret}
        self.send(f"{self.urls[caster]}/{spell.game}/cast", body, by)

        if spell.game == "bridge":
            self.model.hurt(caster, len(HANDS[works]))
        reached = targets if works else []
        self.model.cast(name, caster, reached, by_gm=by == "gm", secret=unseen or in_secret, **terms)
        new = [each for each in self.model.waiting if not each.id]
        ids = waiting_ids(self.gm.get(self.urls[caster])) - waiting_ids(self.sheets[caster]) if new else ()
        for waiting, its_id in zip(new, sorted(ids), strict=True):
            waiting.id = its_id
        how = (
            "secret spell" if spell.secret else "unseen" if unseen else "in secret" if in_secret else "openly"
        )
        if how != "openly":
            concerned = [self.group.url, *(self.urls[each] for each in (caster, *targets))]
            self.check_secrecy(place for place in self.places() if place[1] in concerned)
        self.reached.update([f"cast {how}", f"{spell.game} by {'the GM' if by == 'gm' else 'a player'}"])
        return True

    def sorcery_cast(self, spell, caster, targets, works):
        contest = bool(targets) and caster not in targets and self.sometimes(0.3)
        aims = [{"character": id_of(self.urls[each]), "willing": not contest} for each in targets]
        for aim, name in zip(aims, targets, strict=True):
            if contest and PEOPLE[name].game != "sorcery":
                aim["resolve"] = 3
        high, low = [8, 8] * len(targets), [1, 1] * len(targets)
        rolls = {"caster": high if works else low, "target": low if works else high} if contest else {}
        return (
            {"targets": aims, "rolls": rolls, "drop_concentration": True},
            works or not contest,
            {"won": contest},
        )

    def cosmos_cast(self, spell, caster, targets, works):
        [target], added = targets, self.chance.randrange(2)
        contest = spell.resisted and target != caster
        aim = {"character": id_of(self.urls[target])} | (
            {} if PEOPLE[target].game == "cosmos" else {"force": 9}
        )
        rolls = HIT | {"matrix": [1, 1] if works else [6, 6]} if contest else HIT if works else MISS
        body = {"target": aim, "power": added, "rolls": rolls, "shortfall": "fail"}
        return body, works, {"won": contest, "power": 1 + added}

    def bridge_cast(self, spell, caster, targets, works):
        aims = [{"character": id_of(self.urls[each])} for each in targets]
        return {"targets": aims, "rolls": {"draw": HANDS[works]}}, works, {}

    def harm(self):
        """A player's character casts something harmful at a character who isn't theirs."""
        caster = self.pick(name for name, who in PEOPLE.items() if who.owner != "gm")
        harmful = (each for each in repertoire(caster) if any(map(is_harmful, SPELLS[each].parts)))
        known = (each for each in self.in_play() if not PEOPLE[each].hidden)
        target = self.pick(each for each in known if PEOPLE[each].owner != PEOPLE[caster].owner)
        return bool(target) and self.cast(caster, self.pick(harmful), target)

    def curse(self):
        """One of the GM's characters casts a secret spell."""
        caster = self.pick(name for name, who in PEOPLE.items() if who.owner == "gm")
        return self.cast(caster, self.pick(each for each in repertoire(caster) if SPELLS[each].secret))

    def recast(self):
        borne = self.pick(each for each in self.model.borne if each.caster)
        return bool(borne) and self.cast(borne.caster, borne.name, borne.bearer)

    def copy(self):
        """Another caster casts a spell that someone already bears."""
        borne = self.pick(self.model.borne)
        caster = borne and self.pick(
            each for each in PEOPLE if each != borne.caster and borne.name in repertoire(each)
        )
        return bool(caster) and self.cast(caster, borne.name, borne.bearer)

    def cure(self):
        target = self.pick(name for name in PEOPLE if "poisoned" in self.model.conditions(name, secrets=True))
        caster, name = self.pick([("Mika", "Antidote"), ("Rin", "Antidote"), ("Wren", "Purge")])
        return bool(target) and self.cast(caster, name, target)

    def put(self):
        name, bearer = (
            self.pick(key for key, each in SPELLS.items() if each.length != 0),
            self.pick(self.in_play()),
        )
        secret, times = name in NEVER_CAST_OPENLY, self.chance.randint(1, 3)
        self.send(
            f"{self.urls[bearer]}/put-spell", {"spell": self.spells[name], "secret": secret, "times": times}
        )
        self.model.cast(name, None, [bearer], by_gm=True, secret=secret, power=times)

    def rival(self):
        """The GM puts a stronger copy of a scaling spell beside one that is running, or else someone casts one."""
        borne = self.pick(each for each in self.model.borne if each.name == "Poise" and each.caster)
        if not borne:
            return self.cast(self.pick(["Vale", "Ogre"]), "Poise")
        self.send(f"{self.urls[borne.bearer]}/put-spell", {"spell": self.spells["Poise"], "times": 3})
        self.model.cast("Poise", None, [borne.bearer], by_gm=True, secret=False, power=3)
        self.reached["copies of two strengths"] += 1
        return True

    def run_out(self):
        """The clock moves just past the last round of a spell that hurts someone who still stands."""
        timed = (each for each in self.model.borne if each.game == "cosmos" and each.left)
        borne = self.pick(each for each in timed if total(each.parts, "damage"))
        if not borne or self.model.has_fallen(borne.bearer):
            return False
        self.send(f"{self.group.url}/advance", {"rounds": borne.left})
        self.model.pass_rounds(borne.left)
        return True

    def counter(self):
        caster = self.pick(
            name for name, who in PEOPLE.items() if who.game == "cosmos" and self.can_cast(name)
        )
        borne = self.pick(
            each for each in self.model.borne if each.game == "cosmos" and each.caster not in (None, caster)
        )
        if not (caster and borne):
            return False
        by, added = "gm" if borne.secret else self.hand_of(caster), self.chance.randrange(2)
        body = {
            "spell": self.spells[COUNTER.name],
            "shield": self.id_on_sheet(borne),
            "power": added,
            "rolls": HIT,
        }
        self.send(f"{self.urls[caster]}/cosmos/cast", body, by)
        if caster in self.model.order:
            self.model.busy.add(caster)
        if 1 + added >= borne.power:
            self.model.end(lambda each: each is borne)
        return True

    def settle(self):
        waiting, allowed = (
            self.pick(self.model.waiting),
            self.reached["applied"] <= 2 * self.reached["dropped"],
        )
        if not waiting:
            return False
        self.send(
            f"{self.group.url}/apply-blows", {"blows": [waiting.id]} | ({} if allowed else {"amount": 0})
        )
        self.model.settle(waiting, allowed=allowed)
        self.reached["applied" if allowed else "dropped"] += 1
        return True

    def dismiss(self):
        if not (borne := self.pick(self.model.borne)):
            return False
        by, path = self.hand_of(borne.bearer), f"{self.urls[borne.bearer]}/end-spell"
        body = {"effect": self.id_on_sheet(borne)}
        is_stuck = borne.imposed or any(map(is_harmful, [*borne.parts, *borne.asked]))
        if by != "gm" and borne.caster != borne.bearer and is_stuck:
            refusal = getattr(self.group, by).post(path, body, 422)
            assert refusal["code"] == "imposed"
            assert borne.name not in refusal["message"]
            self.event = None
        else:
            self.send(path, body, by)
            self.model.end(lambda each: each is borne)
        return True

    def next(self):
        model = self.model
        is_a_players = model.current != RAT and model.current not in model.archived
        self.send(f"{self.fight.url}/next", by=self.hand_of(model.current) if is_a_players else "gm")
        model.close_turn(model.current)
        model.pass_turn()

    def end_own_turn(self):
        name = self.pick(
            each for each in self.in_play() if PEOPLE[each].game == "sorcery" and each not in self.model.order
        )
        if not name:
            return False
        self.send(f"{self.urls[name]}/sorcery/end-turn", by=self.hand_of(name))
        self.model.close_turn(name)
        self.model.open_turn(name)
        return True

    def take_order(self, moved):
        """Takes one fighter's new place from the app. The others must have kept their order."""
        order = self.fight.names()
        assert [name for name in order if name != moved] == [
            name for name in self.model.order if name != moved
        ]
        self.model.order = order

    def move(self):
        name = self.pick(self.model.order)
        self.send(self.fight.row(name), {"initiative": self.chance.randint(88, 105)}, method="patch")
        self.take_order(name)

    def remove(self):
        model = self.model
        name = model.current if self.sometimes(0.4) else self.pick(model.order)
        if name == RAT:
            return False
        self.send(self.fight.row(name), method="delete")
        model.order.remove(name)
        if name == model.current:
            model.close_turn(name)
            model.pass_turn()
        return True

    def add(self):
        model = self.model
        if not (name := self.pick(each for each in self.in_play() if each not in model.order)):
            return False
        body = {"character": id_of(self.urls[name]), "initiative": self.chance.randint(88, 105)}
        self.send(f"{self.fight.url}/fighters", body)
        self.take_order(name)
        if model.order.index(name) < model.order.index(model.current):
            model.spent.add(name)
        return True

    def fell(self):
        casters = [each.caster for each in self.model.borne if each.caster in self.in_play()]
        if not (name := self.pick(each for each in casters if not self.model.has_fallen(each))):
            return False
        game = PEOPLE[name].game
        self.send(f"{self.urls[name]}/{game}/damage", {"amount": FALLS_AT[game]})
        self.model.hurt(name, FALLS_AT[game])
        return True

    def revive(self):
        """The badly hurt rest, or in Cosmos are healed."""
        if not (name := self.pick(each for each in self.in_play() if self.model.lost[each] >= 25)):
            return False
        game = PEOPLE[name].game
        if game == "cosmos":
            self.send(f"{self.urls[name]}/cosmos/heal", {"amount": CAPACITY[game], "overrule": "A miracle"})
            self.model.lost[name] = 0
        else:
            self.send(f"{self.urls[name]}/{game}/rest", {"long": True} if game == "bridge" else {})
            self.model.rest(name)
        return True

    def archive(self):
        if len(self.model.archived) > 1:
            return False
        name = self.pick(self.in_play())
        self.send(self.urls[name], {"archived": True}, method="patch")
        self.model.archive(name)
        return True

    def bring_back(self):
        if not (name := self.pick(sorted(self.model.archived))):
            return False
        self.send(self.urls[name], {"archived": False}, method="patch")
        self.model.archived.remove(name)
        return True

    def advance(self):
        rounds = self.pick([1, 1, 1, 2, 2, 3, 3, 7, 120])
        self.send(f"{self.group.url}/advance", {"rounds": rounds})
        self.model.pass_rounds(rounds)

    def end_scene(self):
        allowed = self.sometimes(0.5)
        self.send(f"{self.group.url}/end-scene", {"hits": "apply" if allowed else "drop"})
        self.model.end_scene(allowed=allowed)

    def undo(self):
        if not self.past:
            return False
        self.model, event = self.past.pop()
        self.send(f"/events/{event}/undo")
        return True


def test_a_short_evening_goes_as_the_model_says(group):
    evening = Evening(group, 1, "at-once")
    evening.play(30)
    evening.finish()
    assert evening.reached.keys() >= {"cast", "recast", "next", "advance", "archive", "undo"}


@pytest.mark.parametrize("timing", ["at-once", "end-of-round"])
def test_a_long_evening_goes_as_the_model_says(group, timing):
    evening = Evening(group, 3, timing)
    evening.play(200)
    evening.finish()
    casts = {f"cast {how}" for how in ("openly", "in secret", "unseen", "secret spell")}
    hands = {f"{game} by {who}" for game in SHEETS for who in ("the GM", "a player")}
    assert evening.reached.keys() == {
        *WEIGHTS,
        *casts,
        *hands,
        "applied",
        "dropped",
        "copies of two strengths",
    }
