from campaign.models.accounts import Token, User
from campaign.models.campaigns import Campaign, Member, new_key
from campaign.models.events import Event, Mention, Receipt

__all__ = ["Campaign", "Event", "Member", "Mention", "Receipt", "Token", "User", "new_key"]
