"""Usernames and passwords, through django-allauth."""
