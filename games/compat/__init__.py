"""Keeps the names of earlier releases importable. New code never uses anything here."""
