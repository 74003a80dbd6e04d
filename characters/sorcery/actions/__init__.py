"""All that can be done in Sorcery, by a character or to the whole campaign."""

from characters.engine.systems import declared_in
from characters.sorcery.actions import building, campaign, casting, gimmicks, playing

ACTIONS = declared_in(building, casting, playing, gimmicks)
CAMPAIGN_ACTIONS = declared_in(campaign)
