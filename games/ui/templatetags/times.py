from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def with_zone(time: str) -> str:
    """Name the zone after a time if it is UTC, which stands in until a browser reports its own."""
    return f"{time} UTC" if timezone.get_current_timezone_name() == "UTC" else time
