"""How a challenge ends other than in its duel. Those whom it concerned are told why."""

from collections.abc import Iterable
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from vtt.dojo.models import Challenge, Member
from vtt.dojo.summons import notify_summoned


class Why(StrEnum):
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    OTHER_DUEL = "other_duel"
    LEFT = "left"
    LAPSED = "lapsed"


def end_challenges(challenges: Iterable[Challenge], why: Why, by: Member | None = None) -> None:
    """Call it under the hall's lock. Whoever it is `by` needs no telling."""
    for challenge in challenges:
        for member in {challenge.challenger, challenge.opponent} - {by}:
            if member and member.person_id:
                news = {"why": why, "name": by.name if by else ""}
                Member.objects.filter(pk=member.pk).update(news=news, news_at=timezone.now())
                notify_summoned(member)
        challenge.delete()


def forget_news(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(news=None, news_at=None)


def worded(news: dict[str, str]) -> str:
    messages = {
        Why.DECLINED: _("%(name)s has declined your challenge."),
        Why.WITHDRAWN: _("%(name)s has withdrawn their challenge."),
        Why.OTHER_DUEL: _("The challenge is off: %(name)s has begun another duel."),
        Why.LEFT: _("The challenge is off: %(name)s has left the dojo."),
        Why.LAPSED: _("The challenge lapsed at midnight, with the day's sharpness."),
    }
    return messages[Why(news["why"])] % news
