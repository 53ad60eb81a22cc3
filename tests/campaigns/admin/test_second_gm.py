"""Gleb tries every address under /admin/, /campaigns/ and /maps/, with the numbers of Galina's rows."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from tests.campaigns.admin.desk import IN_PLACE, Form, url
from tests.party import signed_in
from tests.security import inventory
from vtt.accounts.links import invite_gm
from vtt.accounts.models import Person
from vtt.campaigns.models import Campaign, Npc
from vtt.maps.models import Map
from vtt.rooms.models import Room

MARK = "zqx-zqx-zqx"  # nothing that a random token could spell
HERS, HIS = 7000, 8000  # each GM's rows all have one number, so that it fits any address
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def furnish(gm, pk, word):
    campaign = Campaign.objects.create(pk=pk, name=word, notes=word)
    campaign.gms.add(gm)
    for number in range(pk, pk + 3):
        campaign.missions.create(pk=number, title=word)
    kind = campaign.kinds.create(pk=pk, name=word, power=1, speed=1)
    agent = campaign.cast.create(pk=pk, name=word, power=4, speed=3, charm=2, dbk=1)
    agent.items.create(pk=pk, name=word)
    bear = campaign.cast.create(pk=pk + 1, name=word, kind=kind)
    scene = campaign.scenes.create(pk=pk, title=word)
    scene.tests.create(pk=pk, reason=word, stat="charm")
    campaign.stock.create(pk=pk, name=word)
    campaign.stock.create(pk=pk + 1, name=word, scene=scene)
    campaign.handouts.create(pk=pk, title=word, scene=scene)
    encounter = campaign.encounters.create(pk=pk, title=word, scene=scene)
    encounter.foes.create(pk=pk, kind=kind, names=word)
    encounter.bears.add(bear)
    Npc.objects.create(pk=pk + 2, campaign=campaign, name=word, power=1, speed=1)
    campaign.counters.create(pk=pk, title=word, scene=scene)
    campaign.effects.create(pk=pk, when="opens", scene=scene, what="remember", words=word)
    map = Map.objects.create(scene=scene, width=800, height=600)
    map.tokens.create(key=pk, name=word, art="crate", x=1, y=1)
    Room.objects.filter(pk=map.room_id).update(key=pk)
    return campaign


@pytest.fixture
def galina(db, client):
    person = Person.objects.create(pk=HERS, username=f"Galina {MARK}", is_gm=True)
    client.force_login(person)
    client.campaign = campaign = furnish(person, HERS, MARK)
    Form(client, url(campaign)).save(blurb=MARK)  # for the history and the recent actions
    client.secrets = [MARK, campaign.room.key, campaign.invitation, campaign.onlookers, invite_gm().token]
    return client


@pytest.fixture
def gleb(galina):
    client = signed_in("Gleb", is_gm=True)
    client.campaign = furnish(client.person, HIS, "his own")
    return client


def routes():
    every = (f"/{route.rstrip('$')}" for route in inventory.routes())
    return [route for route in every if route.startswith(("/admin/", "/campaigns/", "/maps/"))]


def addresses(pk):
    known = {"app_label": "campaigns", "content_type_id": ContentType.objects.get_for_model(Campaign).pk}
    return sorted(
        {
            PARAMETER.sub(lambda found, number=number: str(known.get(found[1] or found[2], number)), route)
            for route in routes()
            for number in ((pk, pk + 1) if "/bear/" in route else (pk + 2,) if "/npc/" in route else (pk,))
        }
        - {reverse("admin:logout")}
    )


def everything():
    stored = (model for model in apps.get_models() if model._meta.app_label not in ("sessions", "admin"))
    return {model: list(model._base_manager.order_by("pk").values()) for model in stored}


def leaks(response, secrets):
    if response.streaming or "attachment" in response.get("Content-Disposition", ""):
        return ["a download"] if str(HERS) in response.request["PATH_INFO"] else []
    said = response.content.decode(errors="replace") + str(response.headers)
    return [secret for secret in secrets if secret in said]


def test_the_walk_finds_the_marker_for_its_owner(galina):
    found = [at for at in addresses(HERS) if re.search("change|delete|history", at) and "/campaigns/" in at]
    found = [at for at in found if leaks(galina.get(at, headers=IN_PLACE), [MARK])]
    assert (
        len([at for at in found if "/delete/" not in at]) == 12 * 2 + 1
    )  # only its form has an effect's words


def test_the_walk_reaches_her_map(galina):
    found = {at for at in addresses(HERS) if at.startswith("/maps/") and leaks(galina.get(at), [MARK])}
    assert found >= {f"/maps/{end}" for end in ("7000/", "7000/grid/", "7000/remove/", "scenes/7000/")}


@pytest.mark.slow
def test_no_address_shows_or_changes_anything_of_hers(galina, gleb):
    before = everything()
    hers = {"campaign": HERS, "scene": HERS, "kind": HERS, "bears": HERS + 1, "gm": "Gleb", "post": "yes"}
    hers |= {"blank": "", "columns": 5, "rows": 5, "square": 50, "grid_x": 0, "grid_y": 0}
    for at in addresses(HERS):
        for response in (
            gleb.get(at, follow=True),
            gleb.get(at, {"campaign": HERS}, follow=True),
            gleb.get(at, {"campaign": HERS}, follow=True, headers=IN_PLACE),
            gleb.post(f"{at}?campaign={HERS}", {"_preview": ""}, follow=True),
            gleb.post(f"{at}?campaign={HERS}", hers | {"title": "Mine"}, follow=True),
            gleb.post(at, hers | {"_saveasnew": 1}, follow=True),
            gleb.post(at, hers | {"title": "Mine"}, follow=True),
        ):
            assert not leaks(response, galina.secrets), at
    assert everything() == before


def test_his_own_pages_offer_nothing_of_hers(galina, gleb):
    for at in addresses(HIS):
        if at.startswith("/admin/"):
            asked = {"campaign": HIS, "scene": HERS, "mission": HERS, "at": f"scene-{HERS}"}
            assert not leaks(gleb.get(at, asked, headers=IN_PLACE), galina.secrets), at


def test_searches_filters_autocompletes_and_bulk_actions_find_nothing(galina, gleb):
    before = everything()
    for model, page in admin.site._registry.items():
        at = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for query in (
            {"q": MARK[:2]},
            {"campaign__id__exact": HERS},
            {"id": HERS},
            {"_popup": 1},
            {"all": 1},
        ):
            assert not leaks(gleb.get(at, query), galina.secrets), (at, query)
        for action in ("delete_selected", *(page.actions or ())):
            for sure in ({}, {"post": "yes"}):
                chosen = {"action": action, "_selected_action": [HERS, HERS + 1, HERS + 2]}
                assert not leaks(gleb.post(at, chosen | sure, follow=True), galina.secrets), (at, action)
    for model in apps.get_app_config("campaigns").get_models():
        for field in model._meta.get_fields():
            query = {"app_label": "campaigns", "model_name": model._meta.model_name, "field_name": field.name}
            if field.is_relation and field.concrete:
                assert not leaks(gleb.get(reverse("admin:autocomplete"), query), galina.secrets), query
    assert everything() == before


def test_his_own_form_cant_reach_her_rows(galina, gleb):
    items = galina.campaign.cast.get(kind=None).items
    form = Form(gleb, url(gleb.campaign.cast.get(kind=None)))
    form.row("items", 0, id=HERS, name="Mine").refused()
    assert MARK not in form.text
    form.row("items", 0, DELETE="on").save()
    assert items.get().name == MARK


def test_his_effect_cant_name_anything_of_hers(galina, gleb):
    hers, form = galina.campaign.scenes.get().key, Form(gleb, url(gleb.campaign.effects.get()))
    faults = form.refused(occasion=f"opens:{hers}", what="scene", target=hers, only_if=MARK)
    assert faults.count("in this campaign") == 3
    assert MARK not in form.text
