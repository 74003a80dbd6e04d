"""Everything that is done in Cosmos, by a character or to the whole campaign."""

from characters.cosmos.actions import campaign, career, casting, direct, learning, living, skills
from characters.cosmos.timelines import actions as timelines
from characters.engine.systems import declared_in

ACTIONS = declared_in(casting, learning, living, career, skills, direct)
CAMPAIGN_ACTIONS = declared_in(campaign, timelines)
