import csv
import json
import random
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.table import start_bar_fight

DOCUMENT = {"format": "bearpit-campaign", "version": 1, "name": "Picnic"}
PASTED = "Name\tKind\tPower\tSpeed\tCharm\tDBK\n" + "".join(f"Agent {n}\t\t1\t2\t3\t4\n" for n in range(4))


@pytest.mark.expects("One thing needs mending")
def test_a_gm_imports_a_large_archive_and_a_roster_then_prints_and_exports(host, tmp_path):
    with zipfile.ZipFile(tmp_path / "picnic.zip", "w") as archive:
        archive.writestr("campaign.json", json.dumps(DOCUMENT))
        archive.writestr("more than one request holds", random.Random(1).randbytes(12 * 2**20))
    host.goto("/campaigns/import/")
    assert_accessible(host)
    host.get_by_label("The campaign’s zip").set_input_files(tmp_path / "picnic.zip")
    host.get_by_role("button", name="Import").click()
    expect(host.get_by_text("“Picnic” is imported")).to_be_visible()

    host.get_by_role("link", name="Import a roster").click()
    host.get_by_label("Or paste cells").fill(PASTED + "Ted\tpolar")
    host.get_by_role("button", name="Preview").click()
    expect(host.get_by_role("row", name="6 Kind There is no kind “polar”")).to_be_visible()
    expect(host.get_by_label("Or paste cells")).to_have_value(PASTED + "Ted\tpolar")
    assert_accessible(host)
    host.get_by_label("Or paste cells").fill(PASTED + "Ted\tbasic")
    host.get_by_role("button", name="Preview").click()
    expect(host.get_by_text("4 agents, 1 bear.")).to_be_visible()
    assert_accessible(host)
    host.get_by_role("button", name="Import all 5").click()

    with host.expect_download() as download:
        host.get_by_role("link", name="Export the campaign").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert json.loads(archive.read("campaign.json"))["bears"][0]["name"] == "Ted"

    host.get_by_role("link", name="Print sheets").click()
    expect(host.get_by_role("heading", name="Agent 3")).to_be_visible()
    assert_accessible(host)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", host.pdf(format=paper))) == 2


def test_an_exported_roster_is_edited_and_comes_back_with_pasted_cells(host, tmp_path):
    start_bar_fight(host)
    host.goto("/campaigns/1/roster/import/")
    with host.expect_download() as download:
        host.get_by_role("link", name="Roster as CSV").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines(keepends=True)))
    name = rows[1][0]
    rows[1][rows[0].index("Charm skill")] = "Yodelling"
    with (tmp_path / "edited.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    host.get_by_label("A CSV, TSV or xlsx file").set_input_files(tmp_path / "edited.csv")
    host.get_by_label("Or paste cells").fill("Name\tKind\nTed\tbasic")
    host.get_by_role("button", name="Preview").click()
    expect(host.get_by_text(f"New: 1. Changed: 1. The same: {len(rows) - 2}.")).to_be_visible()
    expect(host.locator(".enlisted", has_text=name).locator("ins")).to_have_text("Yodelling")
    assert_accessible(host)
    host.get_by_role("button", name="Make these changes").click()
    expect(host.get_by_text("Imported. New: 1. Changed: 1.")).to_be_visible()


@pytest.mark.expects("over the limit", "Not saved yet", "isn't a PNG")
def test_a_handout_takes_a_large_picture_or_says_why_not(host, tmp_path):
    Image.frombytes("RGB", (2000, 2000), random.Random(1).randbytes(12_000_000)).save(tmp_path / "large.png")
    with (tmp_path / "vast.png").open("wb") as file:
        file.truncate(101 * 2**20)
    (tmp_path / "diary.png").write_text("Dear diary")
    start_bar_fight(host)
    host.goto("/admin/campaigns/campaign/1/change/")
    host.get_by_role("button", name="Add a spare handout").click()
    host.get_by_label("Title").fill("The photograph")
    picture, save = host.get_by_label("Picture", exact=True), host.locator(".slot [name=_save]")

    picture.set_input_files(tmp_path / "vast.png")
    save.click()
    expect(host.get_by_text("That file is over the limit of 100")).to_be_in_viewport()
    assert_accessible(host)
    host.get_by_role("button", name="Leave this file out").click()
    expect(host.get_by_text("That file is over the limit of 100")).to_be_hidden()

    picture.set_input_files(tmp_path / "diary.png")
    save.click()
    expect(host.get_by_text("That isn't a PNG, JPEG, WebP, GIF or AVIF picture.")).to_be_visible()

    picture.set_input_files(tmp_path / "large.png")
    save.click()
    expect(host.get_by_text("“The photograph” is saved.")).to_be_visible(timeout=60_000)
    host.get_by_role("button", name="Edit: The photograph").click()
    expect(host.locator("img.preview")).to_have_js_property("naturalWidth", 2000)
