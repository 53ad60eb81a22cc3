from vtt.campaigns.models.bin import BinItem
from vtt.campaigns.models.campaign import Campaign, Mission, Play, Seat
from vtt.campaigns.models.cast import Agent, Bear, Character, Item, Kind, Npc
from vtt.campaigns.models.effects import Effect
from vtt.campaigns.models.plot import Counter, Encounter, Foes, Handout, PlannedTest, Scene, Stock

__all__ = [
    "Agent",
    "Bear",
    "BinItem",
    "Campaign",
    "Character",
    "Counter",
    "Effect",
    "Encounter",
    "Foes",
    "Handout",
    "Item",
    "Kind",
    "Mission",
    "Npc",
    "PlannedTest",
    "Play",
    "Scene",
    "Seat",
    "Stock",
]
