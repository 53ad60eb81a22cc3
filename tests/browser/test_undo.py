from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import live, turn_to
from tests.browser.table import aim, banner, join, log, press, start_bar_fight, stats, unfold


def lines(page):
    return page.locator("#log > *").evaluate_all(
        "lines => lines.map(line => [line.classList.contains('undone'), line.textContent])"
    )


def test_the_gm_takes_back_an_attack_and_a_player_saves_the_log(server, host, visit, tmp_path):
    olga = join(visit(phone=True), start_bar_fight(host), "Olga", picks=["sabre"])
    press(host, "Start the fight")
    server.load_dice(2, 6, 6)
    aim(olga, "Misha")
    press(olga, "Sabre")
    expect(host.locator("#undo")).to_contain_text("Olga attacks Misha.")
    turn_to(olga, "talk").get_by_label("Message").fill("Sorry, wrong bear! I roll [[2d6]] for shame")
    olga.get_by_role("button", name="Send").click()
    log(host).to_contain_text("wrong bear")

    host.locator("#undo-last").dblclick()
    expect(host.locator("#hint")).to_contain_text("press again to undo more")
    banner(olga).to_contain_text("Your turn, Olga.")
    stats(olga, "Misha").to_have_text(["5", "3"])
    for page in (host, olga):
        expect(page.locator(".entry.undone").first).to_contain_text("UndoneOlga attacks Misha.")
        assert_accessible(page)
        as_it_happened = lines(page)
        page.reload()
        assert lines(live(page)) == as_it_happened
    aim(olga, "Masha")
    press(olga, "Sabre")
    log(host).to_contain_text("Olga attacks Masha.")

    press(olga, "Dice tray", "#chat")
    with olga.expect_download() as saving:
        olga.locator("#drawer").get_by_role("link", name="to read or print").click()
    saving.value.save_as(tmp_path / "log.html")
    reader = visit(phone=True)
    reader.goto((tmp_path / "log.html").as_uri())
    expect(reader.locator(".entry.undone").first).to_contain_text("Olga attacks Misha.")
    expect(reader.get_by_text("wrong bear")).to_be_visible()
    assert_accessible(reader)


def test_a_house_rule_that_was_undone_stays_off_when_another_is_changed(host):
    start_bar_fight(host)
    unfold(host, "House rules")
    equal = host.get_by_label("An equal roll succeeds")
    equal.check()
    log(host).to_contain_text("An equal roll succeeds.")
    host.locator("#undo-last").click()
    expect(equal).not_to_be_checked()
    host.get_by_label("Skill and item add up").check()
    log(host).to_contain_text("An equal roll fails. Skill and item add up.")
