"""Searching the rules reference."""

import re

import pytest


def titles(group, search):
    return re.findall(r"<h2>(.*?)</h2>", group.player.page(f"{group.url}/rules?q={search}"))


@pytest.mark.parametrize(
    ("search", "best"), [("shield", "Shields"), ("TEMPLE", "The temple and boons"), ("fumble", "Fumbles")]
)
def test_the_section_named_for_a_word_comes_before_those_that_mention_it(group, search, best):
    first, *others = titles(group, search)
    assert first == best
    assert others


def test_a_search_is_plain_text(group):
    assert titles(group, "(.*") == []
