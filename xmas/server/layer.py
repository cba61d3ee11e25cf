from time import monotonic

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class MemoryLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Expires messages every SWEEP_SECONDS. The stock layer scans all channels on each message."""

    swept_at = float("-inf")

    def _clean_expired(self) -> None:
        if monotonic() - self.swept_at >= SWEEP_SECONDS:
            self.swept_at = monotonic()
            super()._clean_expired()
            self.groups: dict[str, dict[str, float]] = {
                group: channels for group, channels in self.groups.items() if channels
            }
