"""Reads every byte that a player and an onlooker are sent while the GM keeps a secret."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.maps import open_a_map
from tests.browser.pages import live, say
from tests.browser.table import banner, direct, join, log, more, press, sheet, start_bar_fight, unfold


def test_no_trace_of_a_hidden_ninja(server, host, wiretap):
    gm = host
    invitation = start_bar_fight(gm)
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Shinobear")
    press(gm, "Ninja bear", "#tools")
    ninja_id = sheet(gm, "Shinobear").get_attribute("id").removeprefix("sheet-")
    look = sheet(gm, "Shinobear").locator("img").get_attribute("src")
    secrets = ["Shinobear", ninja_id, "ninja", "throwing stars", look]

    player, onlooker = wiretap(), wiretap()
    join(player.page, player.through(invitation), "Olga", ["sabre"])
    press(gm, "Players and links", "#menu")
    onlooker.page.goto(onlooker.through(gm.get_by_label("Onlookers' link").input_value()))
    live(onlooker.page)
    gm.keyboard.press("Escape")

    direct(gm, "Shinobear")
    unfold(gm, "Correct a stat", "#drawer")
    gm.locator("#drawer [name=power][value='2']").click()
    press(gm, "Start the fight")
    server.load_dice(6)
    more(player.page, "Watch the shadows")
    for bear in ("Misha", "Masha", "Boris", "Shinobear"):
        banner(gm).to_contain_text(f"Your turn, {bear}.")
        more(gm, "Pass")
    banner(player.page).to_contain_text("Round 2")
    say(gm, "All quiet.")
    for tap in (player, onlooker):
        log(tap.page).to_contain_text("All quiet.")
        tap.page.reload()
        live(tap.page)
        assert tap.traces("Boris", "All quiet") == ["Boris", "All quiet"]
        assert tap.traces(*secrets) == []
        assert all(later == earlier + 1 for earlier, later in pairwise(tap.places()))

    # The same taps do hear of it once it strikes.
    more(player.page, "Pass")
    direct(gm, "Shinobear")
    press(gm, "Throwing stars", "#drawer")
    for tap in (player, onlooker):
        expect(sheet(tap.page, "Shinobear")).to_be_visible()
        press(tap.page, "Everybody's sheets", "#menu")
        expect(tap.page.locator("#drawer")).to_contain_text("Ninja bear")
        assert tap.traces(*secrets) == secrets


PLOT = """from tests.campaigns.admin.desk import png
    from vtt.campaigns import pictures
    from vtt.campaigns.models import Kind
    scene = campaign.play.scene
    add_map(scene, "off")
    fight = scene.encounters.create(campaign=campaign, title="Raid", objective="Douse", objective_hidden=True)
    fight.objectives.create(scene=scene, reason="Grab the hose", stat="power")
    kingpin, photo = Kind.objects.get(name="kingpin"), pictures.keep(png().read())
    fight.bears.create(campaign=campaign, name="Potapych", kind=kingpin, photo=photo, false_name="Porter")
    fuse = campaign.counters.create(title="Fuse wire", secret=True)
    later = campaign.encounters.exclude(pk=fight.pk).first()
    cue = {"when": "cue", "cue": "Meanwhile"}
    campaign.effects.create(**cue, what="count", target=fuse.key, amount=1)
    campaign.effects.create(**cue, what="remember", words="Cook squealed")
    campaign.effects.create(**cue, what="ambush", target=later.key, words="Tipped off", secret=True)
"""


def test_no_trace_of_a_plot_or_of_who_is_in_disguise(server, host, wiretap):
    gm, tap = host, wiretap()
    olga = join(tap.page, tap.through(open_a_map(server, gm, PLOT)), "Olga")
    press(gm, "Meanwhile", "#scene")
    for line in ("Fuse wire", "Cook squealed", "Tipped off"):
        log(gm).to_contain_text(line)
    press(gm, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    olga.reload()
    press(live(olga), "Everybody's sheets", "#menu")
    expect(olga.locator("#drawer")).to_contain_text("Porter")
    olga.keyboard.press("Escape")
    press(olga, "Try something")
    expect(olga.locator("#drawer form").nth(1)).to_be_attached()
    secrets = ["Potapych", "Douse", "Grab the hose"]
    assert tap.traces(*secrets, "Kingpin", "Meanwhile", "Fuse wire", "Cook squealed", "Tipped off") == []
    assert tap.traces(".webp") == []
    assert all(later == earlier + 1 for earlier, later in pairwise(tap.places()))

    press(gm, "Show the objective", "#scene")
    direct(gm, "Porter")
    press(gm, "Unmask", "#drawer")
    log(olga).to_contain_text("Porter is Potapych!")
    expect(olga.locator("#drawer")).to_contain_text("Grab the hose")
    assert tap.traces(*secrets) == secrets
