"""Everything that is done in Cosmos, by a character or to the whole campaign."""

from characters.cosmos.actions import campaign, career, casting, direct, learning, living, skills

ACTIONS = (
    casting.CAST,
    *learning.ACTIONS,
    *living.ACTIONS,
    *career.ACTIONS,
    *skills.ACTIONS,
    *direct.ACTIONS,
)
CAMPAIGN_ACTIONS = campaign.ACTIONS
