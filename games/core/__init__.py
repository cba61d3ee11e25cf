"""Helpers that every feature uses: text, addresses, HTTP responses, sockets and key files."""
