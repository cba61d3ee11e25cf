"""Helpers that every feature uses: addresses, HTTP responses, sockets and key files."""
