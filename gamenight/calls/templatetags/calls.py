"""The tag that puts the open calls on pages of other apps."""

from django import template

from gamenight.calls import showing

register = template.Library()
register.simple_tag(showing.still_open, name="open_calls")
