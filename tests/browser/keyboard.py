"""What a person does with only a keyboard. Wherever the focus stops, they must be able to see it."""

from playwright.sync_api import expect

from tests.browser.helpers import control

MOST_TABS = 80
# What keeps the focus from being seen, or nothing.
UNSEEN = """() => {
    const focused = document.activeElement, shown = focused.closest(".chip") ?? focused;
    const name = focused.outerHTML.slice(0, 160), style = getComputedStyle(shown);
    if (focused === document.body) return "The focus is lost";
    const ringed = style.outlineStyle !== "none" && parseFloat(style.outlineWidth) > 0;
    if (!ringed && style.boxShadow === "none") return `No ring on ${name}`;
    const inSight = [...shown.getClientRects()].some(box => {
        const top = Math.max(box.top, 0), bottom = Math.min(box.bottom, innerHeight);
        const over = top < bottom && document.elementFromPoint(box.left + box.width / 2, (top + bottom) / 2);
        return over && (shown.contains(over) || over.closest(".snackbar"));
    });
    return inSight ? "" : `Out of sight: ${name}`;
}"""
# The key that leads toward a control. A radio button is reached through whichever of its group takes Tab.
TOWARD = f"""target => {{
    const focused = document.activeElement, unseen = focused === document.body ? "" : ({UNSEEN})();
    if (focused === target) return ["", unseen];
    if (target.type === "radio" && focused.name === target.name) return ["ArrowDown", unseen];
    const behind = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
    return [behind ? "Shift+Tab" : "Tab", unseen];
}}"""


class Typist:
    def __init__(self, page):
        self.page, self.keys, self.panel = page, page.keyboard, page.locator("#panel")

    @property
    def front(self):
        """The panel if it is open, or else the page."""
        return self.page.locator("#panel[open], body:not(:has(#panel[open]))")

    def reach(self, target):
        expect(target).to_be_visible()
        expect(target).to_be_enabled()
        element = target.element_handle()
        for _ in range(MOST_TABS):
            key, unseen = element.evaluate(TOWARD)
            assert not unseen
            if not key:
                return
            self.keys.press(key)
        raise AssertionError(f"The keyboard never reaches {target}")

    def enter(self, target):
        """On a control, or on the button or link whose name has these words."""
        self.reach(control(self.front, target) if isinstance(target, str) else target)
        self.keys.press("Enter")

    def follow(self, target):
        """A control that loads another page."""
        with self.page.expect_navigation():
            self.enter(target)

    def open(self, target):
        """A control that opens the panel, which takes the focus."""
        self.enter(target)
        self.is_on("#panel[open] :focus")

    def submit(self, name):
        self.enter(control(self.panel, name, exact=True))

    def type(self, field, text):
        """Tab selects what a field holds, so typing replaces it."""
        self.reach(field)
        self.keys.type(text)

    def tick(self, box):
        self.reach(box)
        self.keys.press("Space")
        expect(box).to_be_checked()

    def choose(self, select, label):
        self.reach(select)
        labels = [text.strip() for text in select.locator("option").all_text_contents()]
        self.keys.press("Home")
        for _ in range(labels.index(label)):
            self.keys.press("ArrowDown")
        expect(select.locator("option:checked")).to_have_text(label)

    def is_on(self, place):
        expect(self.page.locator(place) if isinstance(place, str) else place).to_be_focused()
        self.page.wait_for_function("() => document.getAnimations().every(a => a.playState !== 'running')")
        assert not self.page.evaluate(UNSEEN)
