"""What the table makes of an edit in the admin."""

from tests.campaigns.admin.desk import Form, list_url, url
from tests.party import signed_in
from tests.table.test_missions import now


def row(party, name):
    return party.campaign.cast.get(name=name)


def test_felling_reviving_and_removing_somebody_in_a_fight_are_logged(party):
    party.add("ninja", "Shadow")
    party.campaign.cast.update(extra=False)
    party.do(party.gm, "start")
    party.do(party.gm, "correct", who="Misha", power=1, speed=0)
    Form(party.gm, url(row(party, "Misha"))).save(power=4)
    Form(party.gm, url(row(party, "Misha"))).save(power=5)
    for name in ("Masha", "Shadow"):
        party.gm.post(url(row(party, name), "delete"), {"post": "yes"})
    page = party.page(party.olga)
    for words in ("and Misha is out.", "and Misha is up again.", "The GM removes Masha from the fight."):
        assert page.count(words) == 1
    assert "Shadow" not in page
    assert "The GM removes Shadow from the fight." in party.page(party.gm)


def test_a_player_whose_agent_was_deleted_is_offered_another(party):
    party.do(party.gm, "start")
    party.gm.post(url(row(party, "Olga"), "delete"), {"post": "yes"})
    page = party.page(party.olga)
    assert all(words in page for words in ("The GM has removed your agent.", "Take another agent"))
    assert "brought round" not in page


def test_an_archived_scene_leaves_the_table(party):
    cellar = party.campaign.scenes.get(title="The cellar")
    party.do(party.gm, "open-scene", scene=cellar.key)
    party.gm.post(list_url("scene"), {"action": "archive_selected", "_selected_action": cellar.pk})
    assert now(party).play.scene is None
    assert "The GM goes back to the briefing." in party.page(party.olga)


def test_the_hosts_list_names_each_campaigns_gms(party):
    party.campaign.gms.add(signed_in("Yuri", is_gm=True).person)
    assert "Galina, Yuri" in signed_in("Host", is_host=True).get(list_url("campaign")).text


def test_history_is_in_russian_throughout(party):
    Form(party.gm, url(row(party, "Misha"))).save(name="Миша", notes="Пьёт")
    page = party.gm.get(url(row(party, "Миша"), "history"), headers={"Accept-Language": "ru"}).text
    assert "Изменения: имя, тайные заметки." in page.partition("change-history")[2][:400]
