from django.urls import path

from games.players.views import addresses, cards, preferences, sharing

app_name = "players"
urlpatterns = [
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/language/", preferences.language, name="language"),
    path("settings/email/", addresses.give, name="email"),
    path("settings/email/confirm/", addresses.confirm, name="confirm_email"),
    path("settings/email/remove/", addresses.remove, name="remove_email"),
    path("settings/card/", cards.card, name="card"),
    path("card/<slug:token>/", cards.use_card, name="use_card"),
    path("who/", sharing.who, name="who"),
    path("who/add/", sharing.add, name="add"),
    path("accounts/code/", addresses.sign_in_by_code, name="code"),
]
