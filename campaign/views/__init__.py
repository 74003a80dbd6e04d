"""The pages for accounts, hosting, joining a campaign and the rules."""
