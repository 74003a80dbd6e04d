"""The catalogue with its revisions, spell-list files and the printed form. Knows no character."""

import campaign.compat  # noqa: F401
