"""Serving the site: starting and stopping, limits on requests, and the background loop."""
