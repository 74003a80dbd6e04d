"""Who is in a campaign: access checks, invites and roles."""
