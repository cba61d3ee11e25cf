from django.urls import include, path

from games.people import passwords, views

people = [
    path("who/same/<int:guest_id>/", views.same_person, name="same_person"),
    path("settings/devices/", views.sign_out_elsewhere, name="sign_out_elsewhere"),
    path("settings/data.json", views.download, name="download"),
    path("settings/delete/", views.delete, name="delete"),
]
# allauth looks these up by name, so they cannot have a namespace.
password = [
    path("change/", passwords.change, name="account_change_password"),
    path("reset/", passwords.forgotten, name="account_reset_password"),
    path("reset/done/", passwords.forgotten_done, name="account_reset_password_done"),
    path(
        "reset/key/<slug:uidb36>/<slug:key>/",
        passwords.reset,
        name="account_reset_password_from_key",
    ),
]
urlpatterns = [
    path("", include((people, "people"))),
    path("accounts/password/", include(password)),
]
