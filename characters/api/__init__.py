"""The API's routes for campaigns, writing spells, characters and play."""

from characters.api import actions, campaigns, characters, events, requests, spells
from characters.systems import all_systems

ROUTERS = [
    *(module.router for module in (campaigns, spells, characters, actions, events, requests)),
    *(router for system in all_systems().values() for router in system.routers),
]
