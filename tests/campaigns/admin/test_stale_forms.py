"""A form that was opened before play moved on."""

import pytest
from asgiref.sync import sync_to_async

from tests.campaigns.admin.desk import Form, add_url, url
from tests.wire import Line
from vtt.rooms.realtime import hub


def sheet_of(party, name):
    return Form(party.gm, url(party.campaign.cast.get(name=name)))


def items(party, name):
    return [item.name for item in party[name].items]


def test_wounds_stay(party):
    form = sheet_of(party, "Olga")
    party.do(party.gm, "correct", who="Olga", speed=1)
    form.save(name="Olya", power=3, speed=4)
    assert party.stats("Olya") == [3, 2, 1, 2]


def test_items_found_dropped_and_handed_over_stay_so(party):
    form = sheet_of(party, "Olga")
    party.campaign.cast.get(name="Olga").items.filter(name="car").delete()
    party.campaign.cast.get(name="Olga").items.create(name="honey")
    party.campaign.cast.get(name="Olga").items.filter(name="sabre").update(
        owner=party.campaign.cast.get(name="Ivan")
    )
    assert "4, 3, 2 and 1" in form.refused(power=1)
    form.save(power=4, story="Retired")
    assert items(party, "Olga") == ["pistol", "honey"]
    assert "sabre" in items(party, "Ivan")


def test_editing_an_item_that_has_gone_says_so_and_keeps_what_was_typed(party):
    form = sheet_of(party, "Olga")
    party.campaign.cast.get(name="Olga").items.filter(name="car").delete()
    assert "has gone" in form.row("items", 2, name="Volga").refused()
    assert form.values["items-2-name"] == ["Volga"]
    form.row("items", 2, DELETE="on").save()
    assert items(party, "Olga") == ["pistol", "sabre"]


def test_an_item_found_meanwhile_counts_against_a_kind_without_thumbs(party):
    form = sheet_of(party, "Boris")
    party.campaign.cast.get(name="Boris").items.create(name="honey")
    basic = party.campaign.cast.get(name="Misha").kind_id
    assert "no thumbs" in form.row("items", 0, DELETE="on").refused(kind=basic)


def test_a_house_rule_switched_at_the_table_stays_even_through_a_refusal(party):
    form = Form(party.gm, url(party.campaign))
    party.do(party.gm, "house-rules", equal_succeeds="on")
    assert "required" in form.refused(name="", bonuses_stack="on")
    form.save(name="Last orders")
    party.campaign.refresh_from_db()
    assert (party.campaign.equal_succeeds, party.campaign.bonuses_stack) == (True, True)
    assert not party.campaign.bears_answer
    assert "Skill and item add up" in party.page(party.olga)


def test_two_gms_editing_different_fields_keep_both(party):
    scene = party.campaign.scenes.create(title="Bar", notes="\nOne\ntwo ")
    first, second = Form(party.gm, url(scene)), Form(party.gm, url(scene))
    first.save(notes="The barman did it")
    second.save(title="Pub")
    scene.refresh_from_db()
    assert (scene.title, scene.notes) == ("Pub", "The barman did it")


@pytest.mark.asyncio
async def test_an_edit_reaches_open_pages_unless_the_bear_is_hidden(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party = live_party
    await sync_to_async(party.add)("ninja", "Whisper")
    await sync_to_async(party.campaign.cast.filter(name="Whisper").update)(extra=False)
    rename = sync_to_async(lambda old, new: sheet_of(party, old).save(name=new))
    async with Line(party.olga, party.room) as olga, Line(party.gm, party.room) as gm:
        await sync_to_async(party.do)(party.gm, "say", text="Before")
        await olga.frame("Before")
        await rename("Whisper", "Murmur")
        await gm.frame("Murmur")
        await rename("Boris", "Borislav")
        frame = await olga.frame()
    assert "Borislav" in frame["content"]
    assert "Murmur" not in frame["content"]


def test_two_gms_who_change_one_field_are_shown_both_texts(party):
    scene = party.campaign.scenes.first()
    first, second = Form(party.gm, url(scene)), Form(party.gm, url(scene))
    first.save(notes="Her <notes>", title="Agreed", read_aloud="Hers")
    assert second.refused(notes="His notes", title="Agreed").count("Somebody else has changed this too") == 1
    assert all(text in second.text for text in ("Her &lt;notes&gt;", "His notes"))
    scene.refresh_from_db()
    assert scene.notes == "Her <notes>"
    second.save(notes="Both")
    scene.refresh_from_db()
    assert (scene.notes, scene.read_aloud) == ("Both", "Hers")


@pytest.mark.parametrize("doomed", ["test", "scene", "campaign"])
def test_saving_what_was_deleted_meanwhile_brings_it_back_with_the_changes(party, doomed):
    test = party.campaign.scenes.first().tests.first()
    form = Form(party.gm, url(test))
    row = {"test": test, "scene": test.scene, "campaign": party.campaign}[doomed]
    party.gm.post(url(row, "delete"), {"post": "yes"})
    page = party.gm.post(url(test), form.values | {"success": "An hour of work"})
    assert page.context["edits"] == ["An hour of work"]
    assert party.gm.post(url(test), dict(page.context["fields"]) | {"_restore": ""}).status_code == 302
    test.refresh_from_db()
    assert test.success == "An hour of work"


def test_what_was_typed_is_handed_back_when_there_is_nothing_to_save_it_to(party):
    forms = [
        Form(party.gm, url(party.campaign.scenes.first())),
        Form(party.gm, add_url("scene", party.campaign)),
    ]
    party.campaign.gms.clear()
    for form in forms:
        page = party.gm.post(form.address, form.values | {"notes": "An hour of <work>", "_restore": ""})
        assert (page.status_code, "An hour of &lt;work&gt;" in page.text) == (404, True)
