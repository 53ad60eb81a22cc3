from __future__ import annotations

import math
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules import limits
from vtt.campaigns.models import Character, Foes, Scene
from vtt.rooms.models import Room, new_key

BLANK_SQUARE = 100  # the pixels that a square of a map with no picture is taken to have
PROPS = {
    "crate": _("Crate"),
    "barrel": _("Barrel"),
    "car": _("Car"),
    "honey": _("Honey"),
    "bystander": _("Bystander"),
    "mark": _("Mark"),
}
BACKINGS = {"black": _("Black"), "grey": _("Grey"), "paper": _("Old paper"), "white": _("White")}
INKS = {"red": _("Red"), "gold": _("Gold"), "blue": _("Blue"), "white": _("White"), "black": _("Black")}


class Map(models.Model):
    """Change one only while its campaign's room is locked."""

    class Fog(models.TextChoices):
        OFF = "off", _("No fog")
        PAINTED = "painted", _("Fog that I lift")
        SIGHT = "sight", _("Line of sight")

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="map")
    # The live page on which the GM prepares it. The room's key serves as the map's.
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    picture = models.CharField(max_length=64, blank=True)  # the name of its tiles; see `tiles`
    backing = models.CharField(max_length=8, choices=BACKINGS, blank=True)  # behind a see-through picture
    # In the picture's pixels.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    square = models.FloatField(default=BLANK_SQUARE)
    aspect = models.FloatField(default=1)  # a square's height over its width; the picture is stretched
    grid_x = models.FloatField(default=0)  # where the first lines of the grid fall
    grid_y = models.FloatField(default=0)

    shows_grid = models.BooleanField(default=True)
    fog = models.CharField(max_length=8, choices=Fog.choices, default=Fog.OFF)
    walls_hold = models.BooleanField(default=True)  # against players' tokens; they always block sight
    # Where agents come on.
    start_x = models.FloatField(default=0.5)
    start_y = models.FloatField(default=0.5)

    # The lines and the explored part are large and seldom read. Each has a stamp, to cache by.
    walls = models.JSONField(default=list)  # each [x1, y1, x2, y2]
    doors = models.JSONField(default=list)  # each {"line": [x1, y1, x2, y2], "closed": true}
    windows = models.JSONField(default=list)  # like walls, but seen through
    walls_stamp = models.CharField(max_length=12, default=new_key)
    explored = models.BinaryField(default=b"")  # see `fog`
    explored_stamp = models.CharField(max_length=12, default=new_key)

    def __str__(self) -> str:
        return str(self.scene)

    def save(self, **kwargs: Any) -> None:
        with transaction.atomic():
            if self._state.adding:
                self.room = Room.objects.create(kind="map")
            super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.key])

    @property
    def key(self) -> str:
        return self.room.key

    @property
    def columns(self) -> float:
        return self.width / self.square

    @property
    def rows(self) -> float:
        return self.height / self.square_height

    @property
    def square_height(self) -> float:
        return self.square * self.aspect

    @property
    def grid_offset(self) -> tuple[float, float]:
        return self.grid_x / self.square % 1, self.grid_y / self.square_height % 1

    def snapped(self, x: float, y: float, size: int = 1) -> tuple[float, float]:
        """The nearest place on the map for the centre of a token that fills whole squares."""

        def along(value: float, offset: float, extent: float) -> float:
            first = (offset + size / 2) % 1
            last = max(0, math.floor(extent - first))
            return round(first + min(max(math.floor(value - first + 0.5), 0), last), 3)

        return along(x, self.grid_offset[0], self.columns), along(y, self.grid_offset[1], self.rows)


class Token(models.Model):
    """A character's, or one kept ready for the `number`th of a row of foes, or else a prop."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="tokens")
    key = models.CharField(max_length=12, default=new_key)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    foes = models.ForeignKey(Foes, models.CASCADE, null=True, related_name="+")
    number = models.PositiveSmallIntegerField(default=0)
    x = models.FloatField()  # of its centre
    y = models.FloatField()
    size = models.PositiveSmallIntegerField(default=1)
    picture = models.CharField(max_length=80, blank=True)  # in `campaigns.pictures`; a character has its own
    # Of a prop.
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    art = models.CharField(max_length=12, choices=PROPS, blank=True)
    # A prop is hidden by this. A bear is hidden by its sheet, and this says that only the fog hid it.
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["map", "character"], name="one_token_per_character"),
            models.UniqueConstraint(fields=["map", "foes", "number"], name="one_token_per_foe"),
        ]

    def __str__(self) -> str:
        return self.name or self.key


class Drawing(models.Model):
    map = models.ForeignKey(Map, models.CASCADE, related_name="drawings")
    author = models.CharField(max_length=40)
    by_gm = models.BooleanField()
    ink = models.CharField(max_length=8, choices=INKS)
    points = models.JSONField()  # each [x, y]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.ink
