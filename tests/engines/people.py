from selenium.common import exceptions
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 30
# A frame may replace or move an element at any moment.
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


class Person:
    """Somebody at a browser. Each step waits for what it needs."""

    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        driver.set_window_size(1280, 900)

    def open(self, address):
        self.driver.get(self.server.url + address if address.startswith("/") else address)

    def until(self, condition, what=""):
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, NOT_YET).until(lambda _: condition(), what)

    def find(self, selector, text=""):
        """The first such element that has this text, or None."""
        script = """return [...document.querySelectorAll(arguments[0])].find(
            (one) => one.textContent.includes(arguments[1]))"""
        return self.driver.execute_script(script, selector, text)

    def sees(self, selector, text=""):
        return self.until(lambda: self.find(selector, text), f"No {selector} with “{text}”")

    def press(self, text, selector="button, a, summary"):
        def pressed():
            if element := self.find(selector, text):
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
                element.click()
            return element

        self.until(pressed, f"No {selector} with “{text}” to press")

    def type(self, name, text):
        self.sees(f"[name={name}]:not(#notes *)").send_keys(text)

    def live(self):
        self.sees("#line[data-state=live]")

    def drag(self, start, end):
        """Between two places on the map, in squares."""
        script = """document.getElementById("viewport").scrollIntoView({behavior: "instant"});
            const box = document.getElementById("world").getBoundingClientRect();
            return [box.left, box.top, box.width / document.getElementById("hand").viewBox.baseVal.width]"""
        left, top, square = self.driver.execute_script(script)
        first, last = ((round(left + x * square), round(top + y * square)) for x, y in (start, end))
        actions = ActionBuilder(self.driver, duration=100)
        actions.pointer_action.move_to_location(*first).pointer_down().move_to_location(*last).pointer_up()
        actions.perform()

    def take_errors(self):
        return self.driver.execute_script(
            "const errors = sessionStorage.errors ?? ''; delete sessionStorage.errors; return errors"
        )
