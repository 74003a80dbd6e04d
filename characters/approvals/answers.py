"""The result of an action that asks the GM."""

from campaign.web.answers import Answer


class Asked(Answer):
    request: int
    note: str = ""
