"""The API's routes for campaigns, writing spells, characters and play."""

from characters.api import actions, campaigns, characters, events, people, requests, spells  # noqa: F401
from characters.systems import all_systems

ROUTERS = [
    *(module.router for module in (campaigns, people, characters, actions, events, requests)),
    *(router for system in all_systems().values() for router in system.routers),
]
