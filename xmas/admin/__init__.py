"""The operator's pages. The operator is often a player, so no model is shown whole: each page
names what it shows, and seeds, moves, tokens, addresses of webhooks and queued mail are not named.
"""

from django.contrib import admin

from xmas.admin import failures, people, tables

__all__ = ["failures", "people", "tables"]

admin.site.site_header = admin.site.site_title = "Xmas"
admin.site.enable_nav_sidebar = False  # it lists models, and takes the width that the tables need
