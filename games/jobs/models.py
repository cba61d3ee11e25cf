from django.db import models


class Job(models.Model):
    """One piece of work to do at or after `due_at`. The row goes once the work is done."""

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
    """The one row that says when a background loop last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class KeyPrint(models.Model):
    """The one row by which a process can tell that its keys are not the site's."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
