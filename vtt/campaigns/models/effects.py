"""What a GM has set to happen, and when. `rules.bears.effects` has the vocabulary."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules import limits
from rules.bears import effects, gear
from rules.bears.effects import What, When
from rules.bears.sheet import Lasts
from vtt.campaigns.models.campaign import Campaign
from vtt.campaigns.models.cast import USES
from vtt.campaigns.models.ordering import IN_ORDER, next_position, swap
from vtt.campaigns.models.plot import Conditional, Counter, Encounter, PlannedTest, Scene
from vtt.rooms.models import new_key

LAST_ROUND = 99
OWNERS = ("test", "encounter", "counter", "scene")
# What each effect is called in a list, in groups. `effect_words` has the whole sentences.
GROUPS = {
    _("To agents or foes"): {
        What.MODIFIER: _("Give a bonus or a penalty"),
        What.DAMAGE: _("Deal damage"),
        What.GET_UP: _("Get somebody up"),
        What.REST: _("Restore every point"),
        What.GAIN_ITEM: _("Give an item"),
        What.LOSE_ITEM: _("Take an item away"),
        What.MARK: _("Put a mark on somebody"),
        What.LOSE_TURN: _("Make somebody lose a turn"),
        What.FLEE: _("Make somebody flee, or never come"),
    },
    _("To foes or people"): {
        What.ARRIVE: _("Bring somebody on"),
        What.REVEAL: _("Reveal somebody hidden"),
        What.UNMASK: _("Take off a disguise"),
        What.JOIN_AGENTS: _("Have somebody join the agents"),
        What.JOIN_BEARS: _("Have somebody turn on the agents"),
        What.STAND_ASIDE: _("Have somebody stand aside"),
    },
    _("To the fight under way"): {
        What.WIN: _("Win the fight"),
        What.LOSE: _("Lose the fight"),
    },
    _("To a fight or test to come"): {
        What.AMBUSH: _("Make a fight an ambush"),
        What.NO_AMBUSH: _("Foil an ambush"),
        What.SKIP: _("Skip a fight"),
        What.TEST_MODIFIER: _("Make a test easier or harder"),
    },
    _("To the story"): {
        What.TELL: _("Tell a passage"),
        What.HANDOUT: _("Show a handout"),
        What.COUNT: _("Move a counter"),
        What.REMEMBER: _("Remember a fact"),
        What.SCENE: _("Go to a scene"),
    },
}
LABELS = {what: label for group in GROUPS.values() for what, label in group.items()}


class Effect(Conditional):
    """It belongs to the scene, test, encounter or counter that sets it off. A cue may belong to none.

    What it is done to is named by key, so an effect on something in the bin works again once that is back.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="effects", verbose_name=_("campaign"))
    key = models.CharField(max_length=12, default=new_key, editable=False)
    position = models.PositiveIntegerField(default=0, editable=False)

    when = models.CharField(_("when"), max_length=8, choices=[(one.value, one.value) for one in When])
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="effects")
    test = models.ForeignKey(PlannedTest, models.CASCADE, null=True, blank=True, related_name="effects")
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, blank=True, related_name="effects")
    counter = models.ForeignKey(Counter, models.CASCADE, null=True, blank=True, related_name="effects")
    cue = models.CharField(_("the button says"), max_length=limits.NAME_LENGTH, blank=True)
    round = models.PositiveSmallIntegerField(
        _("round"), default=1, validators=[MinValueValidator(1), MaxValueValidator(LAST_ROUND)]
    )
    foe = models.CharField(_("which foe"), max_length=40, blank=True)

    what = models.CharField(_("then"), max_length=16, choices=[(one.value, one.value) for one in What])
    target = models.CharField(pgettext_lazy("of an effect", "on"), max_length=40, blank=True)
    amount = models.SmallIntegerField(
        _("by how much"),
        default=0,
        validators=[MinValueValidator(-limits.STAT_POINTS), MaxValueValidator(limits.STAT_POINTS)],
    )
    lasts = models.CharField(
        _("for how long"),
        max_length=8,
        choices=[(one.value, one.value) for one in Lasts],
        default=Lasts.TEST.value,
    )
    words = models.TextField(_("words"), max_length=limits.PASSAGE_LENGTH, blank=True)
    fancy = models.BooleanField(_("fancy"), default=False)
    use = models.CharField(_("good for"), max_length=8, choices=USES, blank=True)
    secret = models.BooleanField(
        _("keep it from the players"), default=False, help_text=_("Until it happens, they aren't told of it.")
    )

    class Meta:
        ordering = IN_ORDER
        verbose_name = _("effect")
        verbose_name_plural = _("effects")

    def __str__(self) -> str:
        return str(LABELS[What(self.what)]) if self.what else ""

    def save(self, **kwargs: Any) -> None:
        if self._state.adding and not self.position:
            self.position = next_position(Effect.objects.filter(campaign=self.campaign_id))
        super().save(**kwargs)

    def move(self, earlier: bool) -> None:
        swap(self, Effect.objects.filter(campaign=self.campaign_id), earlier, lambda one: one.occasion)

    @property
    def occasion(self) -> tuple[object, ...]:
        owners = (getattr(self, f"{owner}_id") for owner in OWNERS)
        return (self.when, *owners, self.cue, self.foe, self.when == When.ROUND and self.round)

    @property
    def owner(self) -> Scene | PlannedTest | Encounter | Counter | None:
        return self.test or self.encounter or self.counter or self.scene

    def as_rules(self, owner_key: str = "") -> effects.Trigger:
        """Given `owner_key`, it doesn't read its owner's row."""
        when, what = When(self.when), What(self.what)
        item = None
        if what is What.GAIN_ITEM:
            guessed = gear.item_called(self.words, self.fancy)
            item = gear.Item(self.words, self.fancy, gear.Use(self.use or guessed.use))
        effect = effects.Effect(
            what, self.target, self.amount, self.words, Lasts(self.lasts), item, self.secret
        )
        owner_key = owner_key or (self.owner.key if self.owner else "")
        source = self.cue if when in (When.CUE, When.CHOICE) or not owner_key else owner_key
        return effects.Trigger(self.key, when, source, effect, self.round, self.foe, self.condition)
