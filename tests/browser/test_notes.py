import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.campaigns.notes.ferry import FERRY, FROM_DOCS, IN_RUSSIAN

PASTE = """([html, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    return document.activeElement.dispatchEvent(paste);
}"""


def test_a_paste_from_google_docs_is_a_campaign_in_three_interactions(host):
    host.get_by_role("link", name="Paste your notes").click()
    host.wait_for_load_state()
    expect(host.get_by_label("Your notes")).to_be_focused()
    assert host.evaluate(PASTE, ["<div><span>## Deck</span></div>", "## Deck\nFog"]), "Markdown is left alone"
    host.evaluate(PASTE, [FROM_DOCS, "The Night Ferry"])
    host.get_by_role("button", name="Make the campaign").click()
    host.wait_for_url(re.compile("/admin/campaigns/campaign/"))
    expect(host.locator("main")).to_contain_text("The engine room")
    host.goto("/campaigns/notes/")
    expect(host.get_by_label("Your notes")).to_be_empty()


@pytest.mark.expects("ERR_FAILED", "Your text is kept")
def test_the_preview_points_at_a_slip_and_the_text_outlasts_errors(host):
    host.goto("/campaigns/notes/")
    box, preview = host.get_by_label("Your notes"), host.get_by_role("region", name="Preview")
    box.fill(slipped := FERRY.replace("2 basic", "2 basci"))
    host.get_by_role("button", name="Line 16").click()
    selected = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == "- Fight: 2 basci bears, 1 advanced bear"
    preview.locator("[data-forecast]").scroll_into_view_if_needed()
    expect(preview.locator("[data-forecast]")).to_contain_text("Win", timeout=60_000)
    assert_accessible(host)

    host.route("**/campaigns/notes/", lambda route: route.abort(), times=1)
    host.get_by_role("button", name="Make the campaign").click()
    expect(host.get_by_role("alert")).to_contain_text("Your text is kept")
    host.reload()
    expect(box).to_have_value(slipped)

    box.fill("")
    with host.expect_file_chooser() as chooser:
        host.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": IN_RUSSIAN.encode("cp1251")}
    )
    expect(box).to_have_value(IN_RUSSIAN)
    host.get_by_label("Read the letters as").select_option("koi8-r")
    expect(box).to_have_value(IN_RUSSIAN.encode("cp1251").decode("koi8-r"))

    box.fill("")
    host.get_by_role("button", name="Add this example").click()
    expect(preview).to_contain_text("1 × Ninja bear")
    expect(host.locator("#notes-tally")).to_have_text("1 scene")
