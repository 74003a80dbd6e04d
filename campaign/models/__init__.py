from campaign.models.accounts import Token, User
from campaign.models.campaigns import Campaign, Member, new_key
from campaign.models.entry import Departure, Installation, Invite, LoginAttempt, OneTimeLink
from campaign.models.events import Event, Mention, Receipt

__all__ = [
    "Campaign",
    "Departure",
    "Event",
    "Installation",
    "Invite",
    "LoginAttempt",
    "Member",
    "Mention",
    "OneTimeLink",
    "Receipt",
    "Token",
    "User",
    "new_key",
]
