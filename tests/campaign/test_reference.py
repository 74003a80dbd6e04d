"""Searching the rules reference."""

import re

import pytest


def titles(table, search):
    return re.findall(r"<h2>(.*?)</h2>", table.player.page(f"{table.url}/rules?q={search}"))


@pytest.mark.parametrize(
    ("search", "best"), [("shield", "Shields"), ("TEMPLE", "The temple and boons"), ("fumble", "Fumbles")]
)
def test_the_section_named_for_a_word_comes_before_those_that_mention_it(table, search, best):
    first, *others = titles(table, search)
    assert first == best
    assert others


def test_a_search_is_plain_text(table):
    assert titles(table, "(.*") == []
