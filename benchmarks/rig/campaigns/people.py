from django.test import Client

from rules.bears.recruits import random_agent
from rules.dice.sources import SeededDice
from vtt.accounts.models import Person
from vtt.campaigns.models import Campaign, Character
from vtt.rooms.models import new_key


def new_gm(name: str) -> tuple[Person, str]:
    """With the key of a session in which they are signed in."""
    gm, browser = Person.objects.create(username=name, is_gm=True), Client()
    browser.force_login(gm)
    return gm, browser.session.session_key or ""


def seat_an_agent(campaign: Campaign, number: int, at_table: bool = False) -> Character:
    seat = campaign.seats.create(name=f"Player {number}")
    agent = random_agent(new_key(), seat.name, SeededDice(number))
    return Character.enlist(campaign, agent, seat=seat, at_table=at_table)
