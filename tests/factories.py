"""The people in a test's group. Each uses the real URLs, through the API or the pages."""

from urllib.parse import quote

import factory
from django.test import Client

from campaign.models import Token, User
from tests.snapshots import built_once

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(PASSWORD)


class Person:
    """`get`, `post`, `patch` and `delete` call the API, check the status, and return the JSON."""

    def __init__(self, name):
        self.user = UserFactory(name=name)
        self.api = Client(headers={"Authorization": f"Bearer {Token.issue(self.user)}"})
        self.browser = Client()
        self.browser.force_login(self.user)

    def __repr__(self):
        return f"<Person {self.user.pk}>"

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

    @built_once
    def arrange(self, path, body):
        """Like `post`, for a step that only sets a test up."""
        return self.post(path, body)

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
        self.id = self.gm.post("/campaigns", {"name": "Test table"})["id"]
        self.url = f"/campaigns/{self.id}"
        for person in (self.player, self.other):
            person.user.seats.create(campaign_id=self.id)

    def __repr__(self):
        return f"<Group {self.url}>"

    @built_once
    def options(self, **options):
        self.gm.patch(self.url, {"options": options})

    @built_once
    def character(self, person, name="Mika", **fields):
        """Creates one, and returns its address, which is the same for the API and the pages."""
        return f"/characters/{person.post(f'{self.url}/characters', {'name': name, **fields})['id']}"

    def spell(self, name):
        found = self.gm.get(f"{self.url}/spells?limit=1000&q={quote(name)}")["items"]
        return next(spell["id"] for spell in found if spell["name"] == name)

    def events(self, person):
        return person.get(f"{self.url}/events?limit=1000")["items"]


@built_once
def new_group():
    return Group()


def id_of(address):
    return int(address.rsplit("/", 1)[1])
