"""A route for each action that a system declares, and another for its odds."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from campaign.membership import access as campaign_access
from campaign.web.pagination import Json
from characters import access
from characters.actions.roller import ROLL
from characters.api import serializers
from characters.api.serializers import taking
from characters.engine import journal, previews
from characters.engine.action import Action
from characters.engine.systems import all_systems

router = Router()


def _add_action(system: str, action: Action) -> None:
    @taking(action.body)
    def act(request: HttpRequest, character_id: int, body: Any) -> Json:
        world, character = access.character(request, character_id)
        return serializers.acted(
            world.member, journal.perform(world.member, action, body, system=system, actor=character)
        )

    @taking(action.body)
    def odds(request: HttpRequest, character_id: int, body: Any) -> Json:
        world, character = access.character(request, character_id)
        return previews.odds_json(previews.odds(world.member, action, body, system, character))

    _add(f"/characters/{{id:character_id}}/{system}/{action.name}", system, action, act, odds)


def _add_table_action(system: str, action: Action) -> None:
    @taking(action.body)
    def act(request: HttpRequest, campaign_id: int, body: Any) -> Json:
        member = campaign_access.member(request, campaign_id)
        return serializers.acted(member, journal.perform(member, action, body, system=system))

    @taking(action.body)
    def odds(request: HttpRequest, campaign_id: int, body: Any) -> Json:
        return previews.odds_json(
            previews.odds(campaign_access.member(request, campaign_id), action, body, system, None)
        )

    _add(f"/campaigns/{{id:campaign_id}}/{action.name}", "table", action, act, odds)


def _add(path: str, group: str, action: Action, act: Any, odds: Any) -> None:
    name, tags = f"{group}-{action.name}", [group.title()]
    router.post(path, operation_id=name, url_name=name, summary=action.title, tags=tags)(act)
    if action.odds:
        name = f"{name}-odds"
        router.post(
            f"{path}/odds", operation_id=name, url_name=name, summary=f"{action.title}: odds", tags=tags
        )(odds)


_add_table_action("", ROLL)
for _system in all_systems().values():
    for _action in _system.actions:
        _add_action(_system.name, _action)
    for _action in _system.campaign_actions:
        _add_table_action(_system.name, _action)
