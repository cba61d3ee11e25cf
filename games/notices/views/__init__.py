"""The inbox, the settings for notices, and the service worker."""
