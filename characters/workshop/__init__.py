"""Appraising an invented spell and trying it out. Nothing here changes or logs anything."""
