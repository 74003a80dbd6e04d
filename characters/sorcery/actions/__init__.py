"""All that can be done in Sorcery, by a character or to the whole campaign."""

from characters.sorcery.actions import building, campaign, casting, playing

ACTIONS = (*building.ACTIONS, casting.CAST, *playing.ACTIONS)
CAMPAIGN_ACTIONS = campaign.ACTIONS
