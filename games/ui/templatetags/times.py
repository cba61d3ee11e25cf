from django import template
from django.utils import timezone

register = template.Library()


def zone_is_named() -> bool:
    """Times name their zone if it is UTC, which stands in until a browser reports its own."""
    return timezone.get_current_timezone_name() == "UTC"


@register.filter
def with_zone(time: str) -> str:
    return f"{time} UTC" if zone_is_named() else time
