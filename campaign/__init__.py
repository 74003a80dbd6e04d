"""Accounts, campaigns, invites, options and the event log. Knows no spell or character."""

import campaign.compat  # noqa: F401
