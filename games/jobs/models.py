from django.db import models


class Job(models.Model):
    """Work to do at or after `due_at`. The row is deleted when done, unless its task repeats."""

    task = models.CharField(max_length=100)
    lane = models.CharField(max_length=10)
    key = models.CharField(max_length=200, unique=True)
    arguments = models.JSONField(default=dict)
    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    lease = models.CharField(max_length=32, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["lane", "due_at"])]

    def __str__(self) -> str:
        return self.key


class Pulse(models.Model):
    """A single row that records when a background loop last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class KeyPrint(models.Model):
    """A single row with a digest of the site's keys, so that a process can detect wrong keys."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
