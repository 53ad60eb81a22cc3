"""Russian words are long, and a phone is narrow."""

import pytest

from tests.browser.conftest import PHONE
from tests.browser.pages import assert_fits, live

BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".unseen, .visually-hidden")) continue;
        for (const word of texts.currentNode.data.matchAll(/[а-яё]+/gi)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
SPOIL_THE_FORM = """() => {
    for (const form of document.forms) form.noValidate = true;
    for (const box of document.querySelectorAll("main [type=number]")) box.value = 1000;
}"""
PAGES = (
    *("/", "/nowhere/", "/account/", "/tokens/", "/admin/", "/admin/status/", "/admin/accounts/person/"),
    *(
        f"/admin/campaigns/{page}/"
        for page in ("campaign", "campaign/1/change", "campaign/1/history", "bear")
    ),
)
PAGES += (
    "/rules/",
    "/admin/password_change/",
    "/admin/campaigns/campaign/1/delete/",
    "/campaigns/1/forecast/",
)
FORMS = ("agent", "bear", "kind")


@pytest.mark.expects("status of 404", "[а-я]")
def test_no_word_is_broken(host):
    page, broken = host, {}
    page.goto("/?lang=ru")
    page.locator("[action='/bar-fight/'] button").click()
    live(page)
    page.set_viewport_size(PHONE["viewport"])

    def look():
        assert_fits(page)
        if words := page.evaluate(BROKEN_WORDS):
            broken[page.url] = words

    for address in PAGES:
        page.goto(address)
        look()
    for model in FORMS:
        page.goto(f"/admin/campaigns/{model}/add/?campaign=1")
        page.evaluate(SPOIL_THE_FORM)
        with page.expect_navigation():
            page.locator("[name=_save]").last.click()
        look()
    assert not broken
