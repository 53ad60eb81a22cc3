import pytest
from asgiref.sync import sync_to_async

from tests.dojo.cast import Guest, duel_in
from tests.party import signed_in
from tests.wire import Line, done, refused
from vtt.dojo.crowd.models import House, Remark, Sanction
from vtt.dojo.models import Challenge, Instructor
from vtt.rooms.realtime.connections import NO_SEAT
from vtt.rooms.viewers import viewer_id

DOOR = "/admin/dojo_crowd/house/"


def who(guest):
    return viewer_id(guest.member.person_id)


@pytest.fixture
def instructor(mat, ivory, markus, sensei):
    done(sensei, mat, "offer-to-instruct")
    for fighter in (ivory, markus):
        done(fighter, mat, "welcome-instructor", instructor=Instructor.objects.get().key)
    return sensei


def test_an_instructor_keeps_order_at_their_duel_and_nowhere_else(mat, hall, instructor, enter, host):
    tom = enter("Tom", "cat")
    done(tom, mat, "remark", text="Boo")
    assert "Boo" in instructor.sees(f"/dojo/order/{mat.key}/")
    done(instructor, mat, "remove-line", line=Remark.objects.get().key)
    assert Remark.objects.get().text == ""
    done(instructor, mat, "slow-mode", seconds=60)
    assert "Slow mode" in refused(tom, mat, "remark", text="Boo")
    done(instructor, mat, "mute", who=who(tom))
    assert "muted" in refused(tom, mat, "remark", text="Boo")
    done(tom, hall, "say", text="Still here")
    assert "Only the host" in refused(instructor, hall, "mute", who=who(tom))
    assert "Only the host" in refused(instructor, mat, "ban", who=who(tom))
    assert instructor.get("/dojo/order/hall/").status_code == 403
    done(host, hall, "mute", who=who(tom))
    assert "yours to lift" in refused(
        instructor, mat, "lift-sanction", sanction=Sanction.objects.get(room=None).key
    )


def test_the_host_keeps_order_in_the_hall(hall, lakeside, host, ivory):
    done(ivory, hall, "say", text="Rude")
    done(host, hall, "remove-line", line=f"log-{hall.entries.last().number}")
    assert hall.entries.last().args == {}
    done(host, hall, "slow-mode", seconds=15)
    assert "Slow mode" in refused(ivory, hall, "say", text="Again")
    done(host, hall, "mute", who=who(ivory))
    assert "muted" in refused(ivory, lakeside, "say", text="Here, then")
    done(host, lakeside, "lift-sanction", sanction=Sanction.objects.get().key)
    done(ivory, lakeside, "say", text="Sorry")


def test_a_ban_ends_duels_pauses_and_challenges_until_it_is_lifted(hall, mat, host, ivory, instructor):
    done(instructor, hall, "challenge")
    done(instructor, mat, "instruct", order="pause")
    done(host, mat, "ban", who=who(instructor))
    assert not duel_in(mat).paused
    assert not Challenge.objects.exists()
    host.post(DOOR, {"ban": ivory.member.key})
    assert duel_in(mat).ending == "forfeited"
    assert ivory.post("/dojo/", {"name": "Not Ivory", "species": "fox"}).status_code == 403
    assert "has banned you" in refused(ivory, hall, "challenge")
    host.post(DOOR, {"lift": Sanction.objects.get(name="Ivory").key})
    ivory.bow("Ivory", "rabbit")


@pytest.mark.asyncio
async def test_open_pages_are_shown_out(transactional_db, hall, host, ivory, stranger):
    async with Line(ivory, hall) as banned, Line(stranger, hall) as outsider:
        await banned.frame(), await outsider.frame()
        await sync_to_async(lambda: done(host, hall, "ban", who=who(ivory)))()
        assert await banned.close_code() == NO_SEAT
        await sync_to_async(host.post)(DOOR, {"door": "close"})
        assert await outsider.close_code() == NO_SEAT


def test_invitations_and_the_cameras_pass(mat, host, ivory, stranger):
    host.post(DOOR, {"door": "close"})
    house, camera, overlay = House.current(), Guest(), f"/dojo/overlay/{mat.key}/"
    assert house.invitation in host.sees(DOOR)
    ivory.sees(mat)
    assert stranger.get("/dojo/?pass=wrong").status_code == 403
    assert stranger.get(f"/rooms/{mat.key}/log/?before=9").status_code == 403
    assert camera.get(f"{overlay}?pass={house.camera_pass}").url == overlay
    camera.sees(overlay)
    assert camera.post("/dojo/", {"name": "Lens", "species": "fox"}).status_code == 403
    stranger.get(f"/dojo/?pass={house.invitation}")
    stranger.sees(mat)
    Guest().get(f"/dojo/?pass={house.invitation}").client.bow("Kit", "cat")
    host.post(DOOR, {"renew": "invitation"})
    assert stranger.get("/dojo/").status_code == 403
    camera.sees(overlay)


def test_an_embed_says_why_it_is_shut(mat, host, ivory, stranger):
    assert "embed-code" in ivory.sees(mat)
    host.post(DOOR, {"door": "close"})
    shut = stranger.get(f"/dojo/embed/{mat.key}/")
    assert (shut.status_code, "X-Frame-Options" in shut) == (403, False)
    assert "frame-ancestors" not in shut["Content-Security-Policy"]
    assert "by invitation only" in shut.text
    assert "Ivory" not in shut.text
    assert "X-Frame-Options" in stranger.get(f"/dojo/duels/{mat.key}/")
    assert "embed-code" not in ivory.sees(mat)


def test_the_door_is_the_hosts_alone(hall, ivory):
    assert signed_in("Gleb", is_gm=True).post(DOOR, {"door": "close"}).status_code == 403
    assert "login" in ivory.post(DOOR, {"door": "close"}).url
    assert not House.current().invitation_only
