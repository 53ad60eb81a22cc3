import secrets

from django.db import models
from django.utils import timezone

EVENT_VERSION = 1


def new_key() -> str:
    """A name for something in a page or address. Unlike a row number, it says nothing of its neighbours."""
    return secrets.token_hex(6)


class Room(models.Model):
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    kind = models.CharField(max_length=16)
    # Counts every write, secret ones too, so it never leaves the server.
    version = models.PositiveBigIntegerField(default=0)
    open_entries = models.PositiveBigIntegerField(default=0)
    all_entries = models.PositiveBigIntegerField(default=0)
    private_counts = models.JSONField(default=dict, editable=False)  # by reader

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Entry(models.Model):
    """One event in a room's log. Open events are numbered a second time, so that secrets leave no gap."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField()
    open_number = models.PositiveBigIntegerField(null=True)
    code = models.CharField(max_length=40)
    args = models.JSONField()
    version = models.PositiveSmallIntegerField(default=EVENT_VERSION)
    author = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["room", "open_number"], name="one_entry_per_open_number"),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.code}"

    @property
    def secret(self) -> bool:
        return self.open_number is None


class Strike(models.Model):
    """Marks an entry as undone or overruled by a later one. The entry itself is never rewritten."""

    UNDONE, OVERRULED = "undone", "overruled"
    LIFTED = ""  # the overruling was undone. The row stays, to tell open pages so.

    room = models.ForeignKey(Room, models.CASCADE, related_name="strikes", db_index=False)
    # It goes with the room. A cascade from here would make Django load a whole log in order to delete it.
    entry = models.OneToOneField(Entry, models.DO_NOTHING, primary_key=True, db_constraint=False)
    by = models.PositiveBigIntegerField()  # the number of that later entry
    kind = models.CharField(max_length=16, blank=True, default=UNDONE)

    class Meta:
        indexes = [models.Index(fields=["room", "by"])]

    def __str__(self) -> str:
        return f"struck by {self.by}"


class PrivateEntry(models.Model):
    """An event for one reader, such as a whisper. It takes no number from anybody else's log."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="private_entries", db_index=False)
    reader = models.CharField(max_length=40)
    number = models.PositiveBigIntegerField()  # among this reader's
    # Where it stands: the number that the next shared entry takes, in either numbering.
    before_number = models.PositiveBigIntegerField()
    before_open_number = models.PositiveBigIntegerField()
    code = models.CharField(max_length=40)
    args = models.JSONField()
    version = models.PositiveSmallIntegerField(default=EVENT_VERSION)
    author = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "reader", "number"], name="one_private_entry_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.code}"


class IdempotencyKey(models.Model):
    """The answer to an accepted action, kept so that sending it again does nothing new."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="idempotency_keys", db_index=False)
    author = models.CharField(max_length=40)
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64, blank=True)  # of the action and its fields, if known
    go_to = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "rooms_receipt"
        constraints = [models.UniqueConstraint(fields=["room", "author", "key"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return self.key


class Deadline(models.Model):
    """Something that a room does by itself when the time comes. A room has one of each name at most."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="deadlines", db_index=False)
    name = models.CharField(max_length=40)
    due = models.DateTimeField(db_index=True)
    set_at = models.DateTimeField(default=timezone.now)  # if in the future, the system clock was set back
    args = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "name"], name="one_deadline_per_name")]

    def __str__(self) -> str:
        return self.name
