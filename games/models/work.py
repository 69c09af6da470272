"""What processes tell each other through the database."""

from django.db import models
from django.utils import timezone

from accounts.codes import LENGTH


class Event(models.Model):
    """Something that one consumer has yet to act on. See `games.runtime.events`."""

    consumer = models.CharField(max_length=40)
    subject = models.CharField(max_length=100)
    player_id = models.BigIntegerField(null=True, db_index=True)
    """Whose next read waits for it. No foreign key: the event may outlive the player."""
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.consumer}: {self.subject}"


class Schedule(models.Model):
    """When a periodic job is next due. Whoever moves that on runs the job."""

    name = models.CharField(max_length=40, primary_key=True)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Stamp(models.Model):
    """Changes whenever its topic does, so that a process can tell if what it made is current."""

    topic = models.CharField(max_length=40, primary_key=True)
    value = models.CharField(max_length=LENGTH)

    def __str__(self) -> str:
        return self.topic
