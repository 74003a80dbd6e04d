"""The API's routes for campaigns, writing spells, characters and play."""

# `spells` adds its routes to the router of `spells.api`.
from characters.api import actions, campaigns, characters, combat, events, members, requests, spells  # noqa: F401
from characters.engine.systems import all_systems
from characters.printing import api as character_printing
from characters.workshop import api as workshop
from spells.printing import api as spell_printing

ROUTERS = [
    *(module.router for module in (campaigns, members, characters, actions, combat, events, requests)),
    character_printing.router,
    spell_printing.router,
    workshop.router,
    *(router for system in all_systems().values() for router in system.routers),
]
