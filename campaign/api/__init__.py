"""The API's routes for accounts, invites and members."""

from ninja import Router

ROUTERS: list[Router] = []
