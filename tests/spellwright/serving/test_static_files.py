"""The style sheets and the font, as a browser gets them."""

import re


def test_the_released_style_sheet_imports_what_pages_link_to_in_the_same_order(client, db):
    linked = re.findall(r'href="/static/(css/\w+\.css)\?v=\w+"', client.get("/login").text)
    imported = re.findall(r'@import url\("(.+)"\)', client.get("/static/spellwright.css").getvalue().decode())
    assert linked
    assert imported == linked


def test_the_font_is_sent_compressed(client):
    font = client.get("/static/fonts/DMSerifDisplay-Regular.ttf", headers={"Accept-Encoding": "gzip"})
    assert font["Content-Encoding"] == "gzip"
