from django.urls import path
from django.views.generic import TemplateView

from games.standings.views import history, leaderboards

soon = TemplateView.as_view(template_name="base.html")
app_name = "standings"
urlpatterns = [
    path("history/", history.own_history, name="history"),
    path("history/results.csv", history.results_csv, name="results_csv"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("profile/", soon, name="profile"),
    path("players/<int:player_id>/", soon, name="player"),
    path("circles/", soon, name="circles"),
    path("c/<slug:slug>/", soon, name="circle"),
    path("c/<slug:slug>/leaderboards/", soon, name="circle_leaderboards"),
]
