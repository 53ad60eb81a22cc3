from vtt.campaigns.admin import campaigns, cast, counters, effects, handouts, missions, people, plot

__all__ = ["campaigns", "cast", "counters", "effects", "handouts", "missions", "people", "plot"]
