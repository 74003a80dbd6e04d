"""Factories for a test's data, and the people in its group, who use the real URLs of the API and the pages.

A factory takes the fields that the API does, and makes its row with the product's own code. So a campaign has
its starting spells, and a character has a line in the log.
"""

import factory
from django.test import Client

from campaign.models import Campaign, Member, Token, User
from campaign.text import folded
from characters.engine import journal
from characters.engine.systems import find_action
from characters.models import Character
from characters.sheets.actions import arrival, sheets
from gamenight.campaigns import campaigns
from spells import entries, writing
from spells.kinds import kind_of
from spells.models import Spell

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    """A campaign whose one member is the account `gm`."""

    class Meta:
        model = Campaign

    name = "Test table"
    gm = factory.SubFactory(UserFactory)

    @classmethod
    def _create(cls, model_class, gm, **fields):
        return campaigns.create(gm, campaigns.NewCampaign.read(fields)).campaign


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Member.Role.PLAYER


class SpellFactory(factory.django.DjangoModelFactory):
    """A spell that is in the catalogue from the start, with no line in the log."""

    class Meta:
        model = Spell

    campaign = factory.SubFactory(CampaignFactory)
    system = "sorcery"
    name = factory.Sequence(lambda n: f"Spell {n}")
    secret = False

    @classmethod
    def _create(cls, model_class, campaign, system, secret, **fields):
        text = kind_of(system).text.read(fields)
        [spell] = writing.create(campaign, system, [text], approved=True, secret=secret)
        spell.refresh_from_db()
        return spell


class CharacterFactory(factory.django.DjangoModelFactory):
    """A character whom the member `by` creates. A field such as `sorcery={}` gives them that game's sheet."""

    class Meta:
        model = Character

    by = factory.SubFactory(MemberFactory)
    name = "Mika"

    @classmethod
    def _create(cls, model_class, by, **fields):
        event = journal.perform(by, arrival.create, sheets.new_body().read(fields))
        return Character.objects.get(campaign=by.campaign, key=event.subject)


class Person:
    """`get`, `post`, `patch` and `delete` call the API, check the status, and return the JSON."""

    def __init__(self, name):
        self.user = UserFactory(name=name)
        self.api = Client(headers={"Authorization": f"Bearer {Token.issue(self.user)}"})
        self.browser = Client()
        self.browser.force_login(self.user)

    def made_host(self):
        self.user.is_host = True
        self.user.save(update_fields=["is_host"])
        return self

    def call(self, method, path, body=None, **headers):
        data = {} if body is None else {"data": body}
        send = getattr(self.api, method)
        return send(f"/api/v1{path}", **data, content_type="application/json", headers=headers)

    def _checked(self, method, path, body, status):
        response = self.call(method, path, body)
        expected = (status,) if status else (200, 201, 204)
        assert response.status_code in expected, (response.status_code, response.content.decode())
        return response.json() if response.content else None

    def get(self, path, status=None):
        return self._checked("get", path, None, status)

    def post(self, path, body=None, status=None):
        return self._checked("post", path, body or {}, status)

    def patch(self, path, body, status=None):
        return self._checked("patch", path, body, status)

    def delete(self, path, status=None):
        return self._checked("delete", path, None, status)

    def page(self, path, status=200):
        response = self.browser.get(path)
        assert response.status_code == status, response.status_code
        return response.content.decode()

    def submit(self, path, data=None, status=200):
        """Posts a form as htmx does, and returns the HTML."""
        response = self.browser.post(path, data or {}, headers={"HX-Request": "true"})
        assert response.status_code == status, (response.status_code, response.content.decode())
        return response.content.decode()


class Group:
    """A campaign of all the games, with a GM, a player, another player, and an outsider."""

    def __init__(self):
        self.gm, self.player, self.other, self.outsider = map(Person, ("gm", "player", "other", "outsider"))
        self.id = CampaignFactory(gm=self.gm.user).pk
        self.url = f"/campaigns/{self.id}"
        for person in (self.player, self.other):
            MemberFactory(campaign=self.campaign, user=person.user)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def options(self, **options):
        self.gm.patch(self.url, {"options": options})

    def character(self, person, name="Mika", **fields):
        """Creates one, and returns its address, which is the same for the API and the pages."""
        member = person.user.seats.get(campaign_id=self.id)
        return f"/characters/{CharacterFactory(by=member, name=name, **fields).pk}"

    def prepare(self, address, route, **fields):
        """Has the GM take an action such as "cosmos/learn" for a character. It is quicker than the API."""
        system, name = route.split("/")
        gm, action = self.gm.user.seats.get(campaign_id=self.id), find_action(system, name)
        actor = Character.objects.get(pk=id_of(address))
        journal.perform(gm, action, action.body.read(fields), system=system, actor=actor)

    def spell(self, name):
        """Returns the id of the spell with this name in the GM's catalogue."""
        gm = self.gm.user.seats.get(campaign_id=self.id)
        return entries.catalogue(gm).filter(name_key=folded(name)).values_list("pk", flat=True)[0]

    def events(self, person):
        return person.get(f"{self.url}/events?limit=1000")["items"]


def id_of(address):
    return int(address.rsplit("/", 1)[1])
