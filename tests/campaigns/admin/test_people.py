import pytest
from django.forms import modelform_factory
from django.http import QueryDict

from tests.campaigns.admin.desk import Form, add_url, png, url
from vtt.campaigns.admin.counters import CounterForm
from vtt.campaigns.admin.handouts import HandoutForm
from vtt.campaigns.admin.people import NpcForm
from vtt.campaigns.admin.plot import SceneForm
from vtt.campaigns.models import Npc


@pytest.mark.parametrize(
    ("form", "field"),
    [(NpcForm, "name"), (CounterForm, "title"), (HandoutForm, "title"), (SceneForm, "title")],
)
def test_a_form_works_by_itself_with_one_field(party, form, field):
    short = modelform_factory(form._meta.model, form, fields=[field])
    row = short(QueryDict(f"{field}=Lyuba%E2%80%AE"), {}, campaign=party.campaign).save()
    assert str(form._meta.model.objects.get(pk=row.pk, campaign=party.campaign)) == "Lyuba"


def test_a_person_needs_stats_only_to_take_sides(party):
    Form(party.gm, add_url("npc", party.campaign)).save(
        name="Lyuba", notes="A spy", portrait="bears/ninja", upload=png()
    )
    lyuba = Npc.objects.get()
    assert (lyuba.as_rules().side, bool(lyuba.photo), lyuba.items.count()) == ("neither", True, 0)
    form = Form(party.gm, url(lyuba))
    assert "is a bystander" in form.refused(side="agents")
    assert "needs a Power and a Speed" in form.refused(power=3)
    form.save(speed=2)
    assert Npc.objects.get().as_rules().side == "agents"


def test_only_another_false_name_masks_them_again(party):
    lyuba = Npc.objects.create(campaign=party.campaign, name="Lyuba", false_name="A nun")
    form = Form(party.gm, url(lyuba))
    Npc.objects.update(unmasked=True)
    form.save(notes="Found out")
    assert Npc.objects.get().public_name == "Lyuba"
    Form(party.gm, url(lyuba)).save(false_name="A sailor")
    assert Npc.objects.get().public_name == "A sailor"
