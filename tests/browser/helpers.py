"""What a person does with a thumb."""


def control(scope, name, **match):
    """The button or link of that name, once it is there."""
    return (
        scope.get_by_role("button", name=name, **match)
        .or_(scope.get_by_role("link", name=name, **match))
        .first
    )


def press(scope, name):
    control(scope, name, exact=True).click()


def pause(page):
    """Waits until another press of the same button is no longer taken for a double tap."""
    page.wait_for_timeout(700)


def tap(scope, words):
    """Like `press`, by a part of the name."""
    control(scope, words).click()


def from_menu(page, entry):
    page.get_by_label("Menu").click()
    page.locator(".site-header .menu").get_by_text(entry).click()


def panel(page):
    return page.locator("#panel")
