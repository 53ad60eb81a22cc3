import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.campaigns.admin.desk import Form, add_url, list_url, place, png, url
from tests.party import Party, signed_in
from tests.removal.traces import in_the_bin
from vtt.campaigns import pictures
from vtt.campaigns.admin import extensions
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.models import Campaign, Kind


def new(party, model):
    return Form(party.gm, add_url(model, party.campaign))


def kind(name):
    return Kind.objects.get(name=name).pk


@pytest.fixture
def party(party):
    """With nothing planned yet."""
    for planned in (party.campaign.scenes, party.campaign.encounters, party.campaign.handouts):
        planned.all().delete()
    return party


@pytest.fixture
def cubs(party):
    return party.campaign.kinds.create(name="Cub", power=2, speed=2)


def test_an_agent_gets_a_pistol_and_two_picks(party):
    form = new(party, "agent").row("items", 0, name="foreign car", fancy="on").add_row("items", name="sabre")
    assert "That is 3 picks" in form.refused(name="Nina")
    assert form.row("items", 0, fancy=False).save() == url(party.campaign) + "#agent"
    items = party.campaign.cast.get(name="Nina").items.values_list("name", "picked")
    assert list(items) == [("pistol", False), ("foreign car", True), ("sabre", True)]


def test_a_bear_is_checked_against_its_kind(party):
    form = new(party, "bear")
    assert "has no skills" in form.refused(name="Tim", kind=kind("basic"), power_skill="Hugs")
    form.save(kind=kind("ninja"))
    tim = party.campaign.cast.get(name="Tim").as_rules()
    assert (tim.hidden, [item.name for item in tim.items]) == (True, ["throwing stars"])


def test_a_kind_needs_stats_and_a_name_of_its_own(party):
    assert "needs a Power and a Speed" in new(party, "kind").refused(name="Ghost", charm=3)
    assert "already a kind" in new(party, "kind").refused(name="NINJA", power=1, speed=1)


def test_a_kind_keeps_its_thumbs_while_its_bears_hold_things(party, cubs):
    party.campaign.cast.create(name="Tim", kind=cubs).items.create(name="rattle")
    party.campaign.encounters.create(title="Nursery").foes.create(kind=cubs, weapon="bottle")
    faults = Form(party.gm, url(cubs)).refused(holds_items=False)
    assert "Change “Tim” first" in faults
    assert "Change “Nursery” first" in faults


def test_an_encounter_takes_rows_and_shows_their_names(party):
    scene = party.campaign.scenes.create(title="Bar")
    form = Form(party.gm, add_url("encounter", party.campaign) + f"&scene={scene.pk}")
    form.row("foes", 0, count=2, kind=kind("basic")).add_row("foes", count=1, kind=kind("advanced"))
    assert form.save(title="Brawl") == place(party.campaign, scene.encounters.get())
    encounter = scene.encounters.get()
    names = [bear.name for bear, _ in encounter.line_up()]
    assert len(set(names)) == 3
    assert all(name in Form(party.gm, url(encounter)).text for name in names)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ({"weapon": "stool"}, "no thumbs"),
        ({"count": 200}, "holds 200 characters"),
        ({"names": "A, B"}, "more names than foes"),
        ({"names": "A" * 81}, "80 characters"),
    ],
)
def test_a_bad_row_of_foes_says_what_to_fix(party, row, fault):
    assert fault in new(party, "encounter").row("foes", 0, kind=kind("basic"), **row).refused(title="Brawl")


def test_nothing_can_point_into_another_campaign_even_ones_own(party):
    other = Campaign.objects.create(name="Other")
    other.gms.add(party.gm.person)
    foreign = other.kinds.create(name="Cub", power=1, speed=1)
    scene, bear = other.scenes.create(title="Far"), other.cast.create(name="Tim", kind=foreign)
    form = new(party, "encounter").row("foes", 0, kind=foreign.pk)
    assert form.refused(title="Brawl", scene=scene.pk, bears=bear.pk).count("in this campaign") == 3


def test_a_scene_holds_tests_and_loot_and_is_copied_with_its_contents(party):
    form = new(party, "scene")
    assert "take Markdown" in form.text
    form.save(title="Bar")
    scene = party.campaign.scenes.get()
    new(party, "plannedtest").save(scene=scene.pk, reason="Bluff", stat="charm", modifier=-1)
    Form(party.gm, f"{add_url('stock', party.campaign)}&scene={scene.pk}").save(name="honey")
    party.campaign.scenes.create(title="Street")
    party.campaign.encounters.create(title="Brawl", scene=scene).foes.create(kind_id=kind("basic"))
    party.campaign.handouts.create(title="Menu", scene=scene, shown=True)
    party.gm.post(url(scene, "copy"))
    original, copy, _street = describe(party.campaign).scenes
    assert copy.title == "Bar (copy)"
    assert (copy.tests, copy.loot) == ([original.tests[0].model_copy(update={"id": "test-2"})], original.loot)
    assert (copy.tests[0].reason, copy.loot[0].name, len(copy.encounters[0].foes)) == ("Bluff", "honey", 1)
    assert not copy.handouts[0].shown


def test_a_copied_agent_is_unhurt_and_unclaimed(party):
    party.do(party.gm, "correct", who="Olga", speed=1)
    party.gm.post(url(party.campaign.cast.get(name="Olga"), "copy"))
    copy = party.campaign.cast.get(name="Olga (copy)")
    assert (copy.wounds, copy.seat, copy.at_table, copy.items.count()) == ({}, None, False, 3)


def test_a_copied_campaign_is_equal_but_for_its_name(party):
    party.gm.post(url(party.campaign, "copy"))
    copy = party.gm.person.campaigns.get(name="The bar fight (copy)")
    assert describe(copy).model_copy(update={"name": party.campaign.name}) == describe(party.campaign)


def test_moving_skips_archived_scenes_and_stops_at_the_ends(party):
    _a, b, c = (party.campaign.scenes.create(title=title) for title in "ABC")
    party.gm.post(url(b, "archive"))
    for _ in range(2):
        party.gm.post(url(c, "move"), {"earlier": 1})
    assert [scene.title for scene in party.campaign.scenes.filter(archived=False)] == ["C", "A"]


def test_an_archived_campaign_is_folded_away(party):
    page = party.gm.post(url(party.campaign, "archive"), follow=True)
    assert (page.context["campaigns"], page.context["archived"]) == ([], [party.campaign])
    party.gm.post(url(party.campaign, "unarchive"))
    assert party.invitation in party.gm.get(reverse("admin:index")).text


def test_a_handouts_picture_and_text_both_outlive_a_refusal(party):
    form = new(party, "handout")
    assert "a PNG, JPEG" in form.refused(text="Dear Misha", upload=SimpleUploadedFile("a.png", b"no"))
    assert "required" in form.refused(upload=png())
    form.save(title="Letter")
    handout = party.campaign.handouts.get()
    assert handout.text == "Dear Misha"
    assert pictures.read(handout.picture)[8:12] == b"WEBP"
    assert "lost on the way" in new(party, "handout").refused(title="Theft", stored_upload=handout.picture)
    Form(party.gm, url(handout)).save(title="Note")
    assert party.campaign.handouts.get().picture == handout.picture
    Form(party.gm, url(handout)).save(no_picture="on")
    assert not party.campaign.handouts.get().picture


def test_a_kind_in_use_explains_itself_but_old_extras_dont_count(party, cubs):
    party.campaign.cast.create(name="Gone", kind=cubs, extra=True)
    tim = party.campaign.cast.create(name="Tim", kind=cubs)
    assert "Tim is of the kind" in party.gm.post(url(cubs, "delete"), {"post": "yes"}).text
    assert "Gone" not in party.gm.get(list_url("bear")).text + party.gm.get(url(party.campaign)).text
    party.gm.post(url(tim, "delete"), {"post": "yes"})
    assert party.gm.post(url(cubs, "delete"), {"post": "yes"}).url == url(party.campaign) + "#kind"
    assert not party.campaign.kinds.exists()


def test_a_campaign_goes_with_everything_in_it(party, cubs):
    party.campaign.cast.create(name="Tim", kind=cubs)
    party.campaign.encounters.create(title="Nursery").foes.create(kind=cubs)
    chosen = {"action": "delete_selected", "_selected_action": party.campaign.pk}
    assert "bring it back whole" in party.gm.post(list_url("campaign"), chosen).text
    party.gm.post(list_url("campaign"), chosen | {"post": "yes"})
    party.gm.post(in_the_bin(party.campaign, "purge"))
    assert not Campaign.with_binned.exists()
    assert party.olga.get(party.url).status_code == 404


def test_deleting_every_bear_in_bulk_ends_the_fight(party):
    party.do(party.gm, "start")
    bears = list(party.campaign.cast.exclude(kind=None).values_list("pk", flat=True))
    party.gm.post(list_url("bear"), {"action": "delete_selected", "_selected_action": bears, "post": "yes"})
    assert party.game.encounter is None


def test_a_co_gm_comes_by_name_and_the_last_gm_stays(party):
    gleb = Party("Gleb").gm
    signed_in("Pavel")
    hub = url(party.campaign)
    assert "Gleb" not in party.gm.get(hub).text
    for name in ("Gle", "Pavel"):
        assert "No GM here" in party.gm.post(url(party.campaign, "add_gm"), {"gm": name}, follow=True).text
    party.gm.post(url(party.campaign, "add_gm"), {"gm": " gleb "})
    assert gleb.get(hub).status_code == 200
    assert party.gm.post(url(party.campaign, "remove_gm"), {"gm": "Galina"}).url == reverse("admin:index")
    assert "needs a GM" in gleb.post(url(party.campaign, "remove_gm"), {"gm": "Gleb"}, follow=True).text
    assert list(party.campaign.gms.all()) == [gleb.person]


def test_a_higher_app_adds_a_section_to_the_hub(party, monkeypatch):
    monkeypatch.setattr(extensions, "hub_sections", ["table/equal_succeeds.html"])
    assert party.gm.get(url(party.campaign)).text.count('name="equal_succeeds"') == 2


def test_the_plot_can_be_read_on_the_campaigns_page_and_the_kinds_beside_a_new_bear(party):
    Form(party.gm, url(party.campaign)).save(notes="It was the **landlord**.")
    assert "It was the <strong>landlord</strong>." in party.gm.get(url(party.campaign)).text
    new_bear = party.gm.get(reverse("admin:campaigns_bear_add"), {"campaign": party.campaign.pk}).text
    assert "Power\N{NO-BREAK SPACE}3, Speed\N{NO-BREAK SPACE}5</small><small>Has thumbs · starts" in new_bear
