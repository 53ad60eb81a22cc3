import pytest

from tests.dojo.cast import Guest, duel_in, roll, start_duel
from tests.wire import done, refused
from vtt.accounts.models import new_token
from vtt.dojo.crowd.models import House
from vtt.dojo.models import Bout, Challenge, Member, Species

LINES = {"entering_line": "Hop <to> it", "winning_line": "Carrots all round", "losing_line": "I slipped"}


def change(member, hall, **changes):
    return done(
        member,
        hall,
        "change-fighter",
        **{"name": member.member.name, "species": member.member.species.name} | changes,
    )


def mute(host, hall, member):
    done(host, hall, "mute", who=f"person-{member.member.person_id}")


def test_a_new_name_and_species_keep_the_record_and_renew_a_challenge(hall, ivory, markus):
    done(ivory, hall, "challenge")
    seen, before = ivory.challenge, ivory.member
    change(ivory, hall, name="Ebony", species="dragon")
    assert (ivory.member.pk, ivory.member.todays_die) == (before.pk, before.todays_die)
    assert "changed" in refused(markus, hall, "accept", challenge=seen)
    done(markus, hall, "accept", challenge=Challenge.objects.get().key)
    fighter = duel_in(Bout.objects.get().room).fighters[0]
    assert (fighter.name, fighter.species.name) == ("Ebony", "dragon")
    assert "has to end first" in refused(ivory, hall, "change-fighter", name="Ivory", species="rabbit")


def test_each_line_has_its_moment(hall, ivory, markus, stranger, dice):
    change(ivory, hall, **LINES)
    change(markus, hall, losing_line="Neigh")
    mat = start_duel(hall, ivory, markus)

    def said():
        page = stranger.sees(mat)
        return [
            line for line in ("Hop &lt;to&gt; it", "Carrots all round", "I slipped", "Neigh") if line in page
        ]

    assert said() == ["Hop &lt;to&gt; it"]
    dice.load(1)
    roll(ivory, mat, "attack")
    assert said() == []
    done(markus, mat, "yield")
    assert said() == ["Carrots all round", "Neigh"]


@pytest.mark.parametrize("remedy", ["mute", "remove-line", "ban"])
def test_a_moderator_can_take_a_line_off_the_mat_and_its_replay(hall, ivory, markus, host, stranger, remedy):
    change(ivory, hall, **LINES)
    mat = start_duel(hall, ivory, markus)
    done(markus, mat, "yield")
    assert "Carrots all round" in host.sees(f"/dojo/order/{mat.key}/")
    assert "Carrots all round" in stranger.sees(f"/dojo/duels/{mat.key}/replay/0/")
    done(host, mat, remedy, who=f"person-{ivory.member.person_id}", line=f"winning_line:{ivory.member.key}")
    for page in (mat, f"/dojo/duels/{mat.key}/replay/0/", f"/dojo/overlay/{mat.key}/"):
        assert "Carrots all round" not in stranger.sees(page)


@pytest.mark.parametrize(
    ("chosen", "worn"),
    [
        (("", ""), "vermilion indigo"),
        (("jade", "jade"), "jade indigo"),
        (("", "vermilion"), "indigo vermilion"),
        (("indigo", ""), "indigo vermilion"),
    ],
)
def test_two_fighters_never_wear_the_same(hall, ivory, markus, chosen, worn):
    for fighter, colour in zip((ivory, markus), chosen, strict=True):
        change(fighter, hall, colour=colour)
    page = ivory.sees(start_duel(hall, ivory, markus))
    assert all(f"stand side-{side} wears-{colour}" in page for side, colour in enumerate(worn.split()))


def test_somebody_muted_is_told_and_can_publish_nothing_new(hall, ivory, host):
    mute(host, hall, ivory)
    assert "You have been muted here." in ivory.sees("/dojo/")
    assert "muted" in refused(ivory, hall, "hold-tournament", name="Abuse")
    for words in ({"name": "Abuse"}, {"name": "Ivory", "winning_line": "Abuse"}):
        assert "muted" in refused(ivory, hall, "change-fighter", species="rabbit", **words)
    change(ivory, hall, colour="plum")
    done(ivory, hall, "bow-out")
    assert "has muted you" in ivory.post("/dojo/", {"name": "Abuse", "species": "cat"}).text
    ivory.bow("Ivory", "cat")


def test_bowing_out_of_a_closed_dojo_leaves_the_way_back_until_the_invitation_changes(hall, ivory, markus):
    done(markus, hall, "bow-out")
    House.objects.create(pk=1, invitation_only=True)
    done(ivory, hall, "bow-out")
    assert markus.get("/dojo/").status_code == 403
    ivory.sees(f"/dojo/fighters/{ivory.member.key}/")
    done(ivory.bow("Ivory", "cat"), hall, "bow-out")
    House.objects.update(invitation=new_token())
    assert ivory.get("/dojo/").status_code == 403
    assert "By invitation only." in ivory.sees("/")


def test_a_retired_species_is_kept_by_those_who_have_it(hall, host, ivory, markus):
    rabbit = Species.objects.get(name="rabbit")
    fields = {"name": "rabbit", "speed": 1, "size": "medium", "retired": "on"}
    assert host.post(f"/admin/dojo/species/{rabbit.pk}/change/", fields).status_code == 302
    assert 'value="rabbit"' not in Guest().sees("/dojo/") + markus.sees("/dojo/me/")
    assert "retired" in refused(markus, hall, "change-fighter", name="Markus", species="rabbit")
    change(ivory, hall, name="Ebony")
    assert ivory.member.species == rabbit


def test_sparring_shows_beside_the_record(hall, ivory, dice):
    dice.load(3, 1, 1)
    done(ivory, hall, "challenge", opponent=Member.objects.filter(is_bot=True, species__speed__lt=0)[0].key)
    mat = Bout.objects.get().room
    ivory.sees(mat)
    roll(ivory, mat, "attack")
    done(ivory, mat, "yield")
    assert "and 0–1 with bots" in ivory.sees("/dojo/")
