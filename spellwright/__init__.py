"""Settings, URLs, the API root and the command line."""

import campaign.compat  # noqa: F401
