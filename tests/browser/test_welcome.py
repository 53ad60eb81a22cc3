from playwright.sync_api import expect


def test_a_new_password_can_be_read_over(server, visit):
    page = visit(phone=True)
    page.goto(server.host_link)
    password = page.get_by_label("Password")
    page.get_by_label("Your name").fill("Galina")
    password.fill("honey and vodka")
    expect(password).to_have_attribute("type", "password")
    page.get_by_role("button", name="Show").click()
    expect(password).to_have_attribute("type", "text")
    password.press("Enter")
    expect(page.get_by_role("link", name="Your account")).to_be_visible()
