"""Accounts, passwords, the limit on sign-ins, API tokens, one-time links and the host's settings."""
