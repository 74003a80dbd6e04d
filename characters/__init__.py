"""Sheets and play, and every page or route that touches them."""

import campaign.compat  # noqa: F401
