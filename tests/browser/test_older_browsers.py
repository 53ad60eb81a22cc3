"""Chromium, told that it lacks what Firefox 115 and OBS 30 lack, lays a page out as it otherwise would."""

from playwright.sync_api import expect

from tests.browser.pages import live
from tests.browser.table import join, press, start_bar_fight

WITHOUT_HAS = """
const supports = CSS.supports;
CSS.supports = (...asked) => !asked.join().includes(":has(") && supports(...asked);
"""
RULES = "[...document.styleSheets].flatMap(sheet => [...sheet.cssRules]).map(rule => rule.cssText).join()"
LAYOUT = """[...document.querySelectorAll("main [id]")].map(part => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [part.id, x, y, width, height].join(" ");
})"""


def test_the_table_is_laid_out_the_same_without_has(host, visit):
    olga = join(visit(), start_bar_fight(host), "Olga")
    older = visit(storage_state=host.context.storage_state())
    older.add_init_script(WITHOUT_HAS)
    older.goto(olga.url)
    older.wait_for_function(f"() => !{RULES}.includes(':has(')")
    assert ":has(" in host.evaluate(RULES)
    press(host, "Start the fight")
    for page in (host, older):
        expect(page.locator("#turn")).to_contain_text("Round 1")
        expect(page.locator(".too-old")).to_be_hidden()
        page.reload()
        live(page)
    older.wait_for_function(f"() => !{RULES}.includes(':has(')")
    assert older.evaluate(LAYOUT) == host.evaluate(LAYOUT)
