"""The admin pages.

The operator is often also a player, so each page lists the fields that it shows. Seeds, moves,
tokens, webhook URLs and queued mail are never among them.
"""

from django.contrib import admin

from xmas.admin import failures, leagues, parties, people, tables

__all__ = ["failures", "leagues", "parties", "people", "tables"]

admin.site.site_header = admin.site.site_title = "Xmas"
admin.site.enable_nav_sidebar = False  # it lists models, and takes the width that the tables need
