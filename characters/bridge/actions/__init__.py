"""All that can be done in the Bridge Hack."""

from characters.bridge.actions import campaign, drawing, health
from characters.engine.systems import declared_in

ACTIONS = declared_in(drawing, health)
CAMPAIGN_ACTIONS = declared_in(campaign)
