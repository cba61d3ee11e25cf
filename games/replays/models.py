from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import new_slug


class Upload(models.Model):
    """An uploaded game record, kept for a while. It is not a `Game`, and no standings count it."""

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    packed = models.BinaryField()  # the record, compressed
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("replays:uploaded", args=[self.slug])
