"""Routes that allauth looks up by name, and so cannot have a namespace.

Its own URL list is not included: most of its pages have no use here.
"""

from django.urls import path

from games.players.accounts import views
from games.players.drawn_for import names_its_player
from games.players.views import sharing

urlpatterns = [
    path("accounts/login/", names_its_player(views.SignIn.as_view()), name="account_login"),
    path("accounts/signup/", views.SignUp.as_view(), name="account_signup"),
    path("accounts/logout/", sharing.sign_out, name="account_logout"),
]
