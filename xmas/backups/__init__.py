"""A whole site in one file, whichever database it runs on. See docs/hosting/backups.md."""
