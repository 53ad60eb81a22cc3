from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears import sheet
from rules.bears.forecast.paths import fresh
from rules.bears.forecast.shortening import Lever
from rules.bears.kinds import KINDS
from vtt.campaigns.forecasts.questions import made_up_to
from vtt.campaigns.models import Campaign, Character


class PartyForm(forms.Form):
    """Which agents to assume. With nothing chosen, those at the table, or else the likeliest to be."""

    agents = forms.MultipleChoiceField(
        required=False, error_messages={"invalid_choice": _("One of those agents isn't in this campaign.")}
    )
    size = forms.IntegerField(required=False, min_value=1, max_value=limits.PARTY_SIZE)
    wounded = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, query: QueryDict) -> None:
        super().__init__(query)
        self.campaign = campaign
        self.rows = list(campaign.cast.filter(kind=None).prefetch_related("items"))
        self.fields["agents"].choices = [(row.key, row.name) for row in self.rows]  # type: ignore[attr-defined]
        bad_size = _("A party has from 1 to %(most)s agents.") % {"most": limits.PARTY_SIZE}
        self.fields["size"].error_messages = dict.fromkeys(("invalid", "min_value", "max_value"), bad_size)
        self.is_valid()

    @property
    def problems(self) -> list[str]:
        return [str(problem) for problems in self.errors.values() for problem in problems]

    @property
    def as_they_stand(self) -> bool:
        return self.cleaned_data["wounded"] and any(row.at_table for row in self._chosen)

    @property
    def shown_size(self) -> int | None:
        """The party's size if it includes typical agents, who have no checkbox."""
        keys = {row.key for row in self.rows}
        return None if all(agent.id in keys for agent in self.party) else len(self.party)

    @cached_property
    def party(self) -> list[sheet.Character]:
        agents = [
            row.as_rules() if self.as_they_stand and row.at_table else fresh(row.as_rules())
            for row in self._chosen
        ]
        settled = self.cleaned_data.get("agents") or any(row.at_table for row in self.rows)
        usual = len(agents) if settled else self.campaign.party_size
        return made_up_to(self.cleaned_data.get("size") or usual, agents)

    @cached_property
    def _chosen(self) -> list[Character]:
        keys = self.cleaned_data.get("agents")
        first = [row for row in self.rows if (row.key in keys if keys else row.at_table)]
        if first and not self.cleaned_data.get("size"):
            return first
        return first + [row for row in self.rows if (row.claimable or row.at_table) and row not in first]


class FoesForm(forms.Form):
    """So many of each standard kind, in the order given."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        for kind in query:
            if kind in KINDS:
                self.fields[kind] = forms.IntegerField(min_value=1, max_value=limits.CAST_SIZE)


class ChangesForm(forms.Form):
    """An amount for each of the levers that shorten a fight."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        for lever in Lever:
            if lever in query:
                self.fields[lever] = forms.IntegerField(min_value=1, max_value=limits.STAT_POINTS)
