"""Nothing spills out of its box, in whatever font the system has."""

import pytest

from tests.characters.factories import hero

pytestmark = pytest.mark.slow

FAULTS = """() => {
    const right = box => box.getBoundingClientRect().right;
    const edge = slab => right(slab) - parseFloat(getComputedStyle(slab).paddingRight);
    const lines = box => Math.round(box.offsetHeight / parseFloat(getComputedStyle(box).lineHeight));
    const all = selector => [...document.querySelectorAll(selector)].filter(box => box.checkVisibility());
    return [
        ...all(".box .btn").filter(button => right(button) > edge(button.closest(".box"))),
        ...all(".vital > span:first-child").filter(label => lines(label) > 1),
    ].map(box => box.textContent.trim());
}"""


@pytest.mark.parametrize("width", [320, 360])
def test_buttons_stay_inside_their_slab_and_no_label_of_a_number_breaks(group, visit, width):
    mika = hero(group, group.player)
    page = visit(group.gm, group.url)
    page.set_viewport_size({"width": width, "height": 740})
    for address in (
        *(f"{mika}/tab/{game}" for game in ("sorcery", "cosmos", "bridge")),
        f"{group.url}/screen",
    ):
        page.goto(address)
        assert page.evaluate(FAULTS) == [], address
