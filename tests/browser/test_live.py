"""Reloads, restarts, double clicks and lost connections."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import answered, assert_fits, live, restarts, say, servers_answer
from tests.browser.table import banner, join, log, make_a_test, press, start_bar_fight, stats


@pytest.fixture
def olga(host, visit):
    return join(visit(), start_bar_fight(host), "Olga", ["sabre"])


def entries(page):
    return page.locator(".entry").all_inner_texts()


def rolls(page):
    return expect(page.locator("#log .die"))


@pytest.mark.parametrize("ending", ["stop", "kill"])
@restarts
def test_a_restart_while_a_dodge_is_pending(server, host, olga, ending):
    press(host, "Ambush")
    server.load_dice(3)
    press(host, "Maul")
    banner(olga).to_contain_text("Dodge, Olga!")
    olga.get_by_label("Message").fill("half a thou")

    getattr(server, ending)()
    expect(olga.get_by_text("Connection lost")).to_be_visible()
    server.start()
    expect(olga.get_by_text("Connection lost")).to_be_hidden()

    server.load_dice(6)
    press(olga, "Dodge")
    olga.get_by_role("button", name="Take the suggested split").click()
    for page in (host, olga):
        stats(page, "Olga").to_have_text(["4", "3", "0", "0"])
        rolls(page).to_have_count(2)
    expect(olga.get_by_label("Message")).to_have_value("half a thou")
    seen = entries(olga)
    olga.reload()
    assert entries(olga) == seen == entries(host)


def test_a_double_click_rolls_once(server, host, olga):
    press(host, "Start the fight")
    server.load_dice(6, 2)
    olga.locator("#turn .best").dblclick(delay=120)
    say(olga, "Done")
    rolls(olga).to_have_count(1)
    assert server.dice_left == 1


@pytest.mark.expects("ERR_FAILED")
def test_an_action_whose_answer_is_lost_is_retried_and_happens_once(server, olga):
    answers = []

    def lose_the_first_answer(route):
        response = servers_answer(server, route)
        answers.append(response.status)
        route.abort() if len(answers) == 1 else route.fulfill(response=response)

    olga.route("**/do/say/", lose_the_first_answer)
    say(olga, "Only once")
    expect(olga.get_by_label("Message")).to_have_value("")
    assert answers == [204, 204]
    expect(olga.locator(".entry.chat")).to_have_count(1)


def test_a_socket_that_dies_silently_is_replaced(host, olga):
    sockets, deaf = [], []

    def relay(socket):
        server_side = socket.connect_to_server()
        server_side.on_message(lambda message: socket in deaf or socket.send(message))
        server_side.on_close(lambda code, reason: None)
        sockets.append(socket)

    olga.route_web_socket("**/socket/*", relay)
    olga.reload()
    live(olga)
    deaf.extend(sockets)
    say(host, "While you slept")
    expect(olga.locator(".entry.chat")).to_have_text(["Galina While you slept"])
    assert len(sockets) > 1


def test_a_second_tab_follows_and_frames_leave_typing_alone(host, olga):
    second = olga.context.new_page()
    second.goto(olga.url)
    press(olga, "Search for an item")
    olga.get_by_label("What are you looking for?").fill("a very large")
    make_a_test(live(second))
    rolls(olga).to_have_count(1)
    expect(olga.get_by_label("What are you looking for?")).to_be_focused()
    expect(olga.get_by_label("What are you looking for?")).to_have_value("a very large")

    press(host, "Start the fight")
    expect(olga.locator("#drawer-attack")).to_be_visible()
    host.on("dialog", lambda dialog: dialog.accept())
    press(host, "End the encounter", "#next")
    expect(olga.get_by_label("What are you looking for?")).to_have_value("a very large")


@pytest.mark.expects("status of 409", "at most 2000")
def test_a_refusal_says_why_and_keeps_the_text(olga):
    olga.get_by_label("Message").fill("a" * 2001)
    olga.get_by_label("Message").press("Enter")
    expect(olga.locator("#refusal")).to_contain_text("at most 2000 characters")
    expect(olga.get_by_label("Message")).to_have_value("a" * 2001)


@pytest.mark.expects("status of 429", "ERR_FAILED", "20 actions a second")
def test_too_fast_is_shown_unless_an_earlier_attempt_may_have_arrived(olga):
    reason = "The limit is 20 actions a second."
    answers = ["too fast", "lost", "too fast", "through"]

    def answer(route):
        match answers.pop(0):
            case "too fast":
                route.fulfill(
                    status=429, content_type="text/plain", headers={"Bearpit-Answer": "1"}, body=reason
                )
            case "lost":
                route.abort()
            case "through":
                route.continue_()

    olga.route("**/do/say/", answer)
    olga.get_by_label("Message").fill("Quickly")
    olga.get_by_label("Message").press("Enter")
    expect(olga.locator("#refusal")).to_have_text(reason)
    expect(olga.get_by_label("Message")).to_have_value("Quickly")
    olga.get_by_label("Message").press("Enter")
    log(olga).to_contain_text("Quickly")
    expect(olga.locator("#refusal")).to_be_empty()


def test_the_log_pages_back(host, olga):
    for number in range(55):
        say(host, f"Line {number}.")
    olga.reload()
    log(live(olga)).not_to_contain_text("Line 0.")
    olga.get_by_role("button", name="Show earlier").click()
    expect(olga.locator(".entry")).to_have_count(56)
    expect(olga.get_by_role("button", name="Show earlier")).to_be_hidden()
    expect(olga.get_by_text("Line 5.")).to_be_in_viewport()


def test_odd_names_stay_text_and_break_no_layout(host, visit):
    name = "<img src=x>{{7}}" + "W" * 60
    player = join(visit(phone=True), start_bar_fight(host), name, skills={"Power": "M" * 80})
    say(player, "</hx-partial><script>alert(1)</script>" + "w" * 300)
    press(host, "Start the fight")
    banner(player).to_contain_text(name)
    assert_fits(player)
    assert_fits(host)


def test_a_log_that_is_left_scrolled_back_still_stops_growing(server, olga):
    def arrive(first, last):
        olga.evaluate(
            """([first, last]) => {
                for (let place = first; place <= last; place++) {
                    const html = `<div class="entry" data-place="${place}"><p>Line ${place}</p></div>`;
                    document.getElementById("log").insertAdjacentHTML("beforeend", html);
                }
            }""",
            [first, last],
        )

    lines = expect(olga.locator("#log .entry"))
    arrive(2, 250)
    lines.to_have_count(200)
    olga.evaluate(
        """async () => {
            const scroller = document.getElementById("log-scroll");
            for (const top of [100, 0]) {
                scroller.scrollTop = top;
                await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
            }
        }"""
    )
    arrive(251, 500)
    lines.to_have_count(450)
    arrive(501, 600)
    lines.to_have_count(200)


@pytest.mark.expects("status of 409", "at most 2000")
def test_a_slow_success_leaves_a_later_refusal_in_sight(host, olga):
    press(host, "Start the fight")
    held = []
    olga.route("**/do/attack/", lambda route: held.append(route))
    olga.locator("#turn .best").click()
    olga.get_by_label("Message").fill("a" * 2001)
    olga.get_by_label("Message").press("Enter")
    expect(olga.locator("#refusal")).to_contain_text("at most 2000")

    held[0].continue_()
    answered(olga)

    log(olga).to_contain_text("Olga attacks")
    expect(olga.locator("#refusal")).to_contain_text("at most 2000")
