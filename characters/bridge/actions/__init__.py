"""All that can be done in the Bridge Hack."""

from characters.bridge.actions.drawing import CAST, CHECK
from characters.bridge.actions.health import DAMAGE, HEAL, PARTY_REST, PILES, REST

ACTIONS = (CHECK, CAST, DAMAGE, HEAL, REST, PILES)
CAMPAIGN_ACTIONS = (PARTY_REST,)
