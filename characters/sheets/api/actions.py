"""A route for each action that a game declares or that any character has, and another for its odds."""

from typing import Any

from django.http import HttpRequest

from campaign.membership import access as campaign_access
from campaign.web.routing import Router, taking
from characters.engine import journal, previews
from characters.engine.action import Action
from characters.engine.systems import all_systems
from characters.sheets import access
from characters.sheets.actions import roller
from characters.sheets.api import answers
from characters.sheets.combat import conditions, rolls
from characters.sheets.effects import actions as effects
from rulebook.odds import Odds

router = Router()
KIT_TAG = "Saved rolls and conditions"


def _add_character_action(system: str, action: Action) -> None:
    def act(request: HttpRequest, character_id: int, body: Any) -> answers.Acted:
        world, character = access.character(request, character_id)
        event = journal.perform(world.member, action, body, system=system, actor=character, loaded=world)
        return answers.acted(world.member, event)

    def odds(request: HttpRequest, character_id: int, body: Any) -> answers.Odds:
        world, character = access.character(request, character_id)
        return _show_odds(previews.odds(world.member, action, body, system, character))

    path = f"{system}/{action.name}" if system else action.name
    tag = system.title() or KIT_TAG
    _add_routes(f"/characters/{{id:character_id}}/{path}", path.replace("/", "-"), tag, action, act, odds)


def _add_campaign_action(system: str, action: Action) -> None:
    def act(request: HttpRequest, campaign_id: int, body: Any) -> answers.Acted:
        member = campaign_access.member(request, campaign_id)
        return answers.acted(member, journal.perform(member, action, body, system=system))

    def odds(request: HttpRequest, campaign_id: int, body: Any) -> answers.Odds:
        member = campaign_access.member(request, campaign_id)
        return _show_odds(previews.odds(member, action, body, system, None))

    # These operations were released under the name "table".
    _add_routes(
        f"/campaigns/{{id:campaign_id}}/{action.name}", f"table-{action.name}", "Table", action, act, odds
    )


def _show_odds(odds: Odds) -> answers.Odds:
    return answers.Odds.of(odds, figures=odds.figures or {})


def _add_routes(path: str, name: str, tag: str, action: Action, act: Any, odds: Any) -> None:
    def post(route: str, name: str, summary: str, response: Any, view: Any) -> None:
        register = router.post(
            route, response=response, operation_id=name, url_name=name, summary=summary, tags=[tag]
        )
        register(taking(action.body)(view))

    post(path, name, action.title, answers.acted_with(name, action.result), act)
    if action.odds:
        post(f"{path}/odds", f"{name}-odds", f"{action.title}: odds", answers.Odds, odds)


_add_campaign_action("", roller.roll)
for _system in all_systems().values():
    for _action in _system.actions:
        _add_character_action(_system.name, _action)
    for _action in _system.campaign_actions:
        _add_campaign_action(_system.name, _action)
for _action in (rolls.use, conditions.add, conditions.remove, effects.end, effects.put):
    _add_character_action("", _action)
