"""The API's routes for accounts and invites."""

from ninja import Router

from campaign.api import accounts, invites

ROUTERS: list[Router] = [accounts.router, invites.router]
