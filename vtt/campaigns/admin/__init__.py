from vtt.campaigns.admin import campaigns, cast, counters, handouts, people, plot

__all__ = ["campaigns", "cast", "counters", "handouts", "people", "plot"]
