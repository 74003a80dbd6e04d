from campaign.models.accounts import Token, User
from campaign.models.campaigns import Campaign, Member, new_key
from campaign.models.entry import Departure, Installation, Invite, LoginAttempt, OneTimeLink
from campaign.models.events import Event, Mention, Receipt
from campaign.models.viewers import AnyPlayer, Viewer

__all__ = [
    "AnyPlayer",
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
    "Viewer",
    "new_key",
]
