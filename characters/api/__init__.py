"""The API's routes for campaigns, writing spells, characters and play."""

from characters.api import actions, campaigns, characters, events, people, requests, spells  # noqa: F401
from characters.printing import api as character_printing
from characters.systems import all_systems
from spells.printing import api as spell_printing

ROUTERS = [
    *(module.router for module in (campaigns, people, characters, actions, events, requests)),
    character_printing.router,
    spell_printing.router,
    *(router for system in all_systems().values() for router in system.routers),
]
