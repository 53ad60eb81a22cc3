"""An evening's play: a table that fights and talks, and a fighter who spars with the dojo's bots."""

import asyncio
import random
from contextlib import asynccontextmanager
from itertools import count
from urllib.parse import urlsplit

from tests.chaos.markup import parse
from tests.chaos.pages import Person, until
from tests.party import IVAN, OLGA

LOST_ANSWERS = 0.15
THINKING_SECONDS = 0.08


class Evening:
    """Everybody comes by the next of `urls`. Their choices follow from the seed; the dice are fair."""

    def __init__(self, *urls, seed=1):
        self.urls, self.seed = urls, seed
        self.people = []
        self._going_on = False
        self._lines = count(1)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for person in self.people:
            await person.leave()

    def person(self, name):
        self.people.append(Person(name, self.urls[len(self.people) % len(self.urls)]))
        return self.people[-1]

    @property
    def deeds(self):
        return [deed for person in self.people for deed in person.deeds]

    @property
    def pages(self):
        return [page for person in self.people for page in person.pages]

    async def lay_table(self, host_link):
        """Galina runs the bar fight for Olga and Ivan, and somebody looks on."""
        galina = self.person("Galina")
        await galina.submit(urlsplit(host_link).path, username="Galina", password="honey and vodka")
        path = (await galina.once("POST", "/bar-fight/")).url.path
        self.gm = await galina.open(path)
        self.room = self.gm.room
        drawer = parse((await galina.get(f"{path}links/")).text)
        links = [urlsplit(box.attrs.get("value", "")).path for box in drawer.all("input")]
        self.invitation = next(link for link in links if link.startswith("/join/"))
        self.onlookers = next(link for link in links if link.startswith("/watch/"))
        self.players = []
        for name, sheet in (("Olga", OLGA), ("Ivan", IVAN)):
            player = self.person(name)
            await player.submit(self.invitation, name=name, take="built", **sheet)
            self.players.append(await player.open(path))
        self.onlooker = await self.look_on()
        return self

    async def look_on(self):
        onlooker = self.person("An onlooker")
        return await onlooker.open((await onlooker.get(self.onlookers)).url.path)

    async def bow_in(self, name):
        fighter = self.person(name)
        await fighter.submit("/dojo/", name=name, species="cat")
        return await fighter.open("/dojo/")

    async def spar(self, hall, **options):
        bot = hall.find(id="bots").first("button").attrs["value"]
        answer = await hall.person.act("hall", "challenge", {"opponent": bot}, **options)
        assert answer.status_code == 204, answer.text
        return await hall.person.open(answer.headers["HX-Redirect"])

    async def say(self, page, **options):
        """Returns the line, which is like no other."""
        text = f"line-{next(self._lines)}-of-the-night"
        answer = await page.person.act(page.room, "say", {"text": text}, **options)
        assert answer.status_code == 204, answer.text
        return text

    @asynccontextmanager
    async def playing(self, *halls):
        """Play goes on through the block. Afterwards every action has its answer, and every duel is over."""
        self._going_on = True
        habits = [
            (self._direct, self.gm),
            *((self._fight, page) for page in self.players),
            *((self._talk, page) for page in self.players),
            *((self._duel, hall) for hall in halls),
        ]
        async with asyncio.TaskGroup() as group:
            for number, (habit, page) in enumerate(habits):
                group.create_task(habit(page, random.Random(f"{self.seed} {number}")))
            yield
            self._going_on = False

    def done(self, *actions):
        return sum(deed.done and (not actions or deed.action in actions) for deed in self.deeds)

    async def gets_on(self, more, *actions):
        """Wait for more of these actions, or of any, to be acknowledged."""
        goal = self.done(*actions) + more
        await until(lambda: self.done(*actions) >= goal, f"{more} more of {actions or 'any action'}")

    async def check_pages(self):
        for page in self.pages:
            await page.check_against_a_fresh_load()

    async def _turns(self, chance, slowness=1):
        """Yields the options for an action, whenever it is time for one."""
        while self._going_on:
            await asyncio.sleep(chance.uniform(0, slowness * THINKING_SECONDS))
            yield {"lose_answer": chance.random() < LOST_ANSWERS}

    async def _direct(self, page, chance):
        async for options in self._turns(chance):
            end, bears = page.find(id="end"), page.find(id="play-side")
            if not end:
                await page.person.act(page.room, "new-mission", **options)
                await page.press(await page.until(lambda: page.find(id="start"), "a fight to start"))
                await page.until(lambda: page.find(id="end"), "the fight")
            elif stalemate := page.find(id="turn-end"):
                await _press_and_see(page, stalemate, options)
            elif bears and "bears" in bears.text:
                await page.press(bears, **options)

    async def _fight(self, page, chance):
        async for options in self._turns(chance):
            offered = (page.find(id=f"turn-{name}") for name in ("dodge", "suggested", "attack"))
            if form := next(filter(None, offered), None):
                await _press_and_see(page, form, options)
            elif form := page.find("form", **{"hx-post": f"/rooms/{page.room}/do/pass/"}):
                await page.press(form, **options)

    async def _talk(self, page, chance):
        async for options in self._turns(chance, slowness=6):
            await self.say(page, **options)

    async def _duel(self, hall, chance):
        async for options in self._turns(chance):
            await hall.until(lambda: hall.find(id="bots"), "the bots")
            await self.fight_out(await self.spar(hall, **options), chance)

    async def fight_out(self, mat, chance=random):
        while form := await _next_move(mat):
            await _press_and_see(mat, form, {"lose_answer": chance.random() < LOST_ANSWERS})
        await mat.check_against_a_fresh_load()
        await mat.close()


async def _next_move(mat):
    await mat.until(lambda: mat.find(id="roll") or mat.find(id="afterwards"), "a move, or the end")
    return mat.find(id="roll")


async def _press_and_see(page, form, options):
    if (await page.press(form, **options)).status_code == 204:
        await page.until(lambda: page.find(id=form.attrs["id"]) is not form, "the next prompt")
