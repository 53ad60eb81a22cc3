from vtt.campaigns.models.bin import BinItem
from vtt.campaigns.models.campaign import Campaign, Play, Seat
from vtt.campaigns.models.cast import Agent, Bear, Character, Item, Kind
from vtt.campaigns.models.plot import Encounter, Foes, Handout, PlannedTest, Scene, Stock

__all__ = [
    "Agent",
    "Bear",
    "BinItem",
    "Campaign",
    "Character",
    "Encounter",
    "Foes",
    "Handout",
    "Item",
    "Kind",
    "PlannedTest",
    "Play",
    "Scene",
    "Seat",
    "Stock",
]
