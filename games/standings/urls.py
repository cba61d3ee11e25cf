from django.urls import include, path

from games.standings.views import circles, history, leaderboards, members, profiles

of_circle = [
    path("", circles.circle_page, name="circle"),
    path("leaderboards/", leaderboards.circle_leaderboards, name="circle_leaderboards"),
    path("games/", history.circle_history, name="circle_history"),
    path("yearbook/", circles.yearbook, name="yearbook"),
    path("people/", members.members, name="members"),
    path("people/<int:player_id>/add/", members.add, name="add_member"),
    path("people/<int:player_id>/remove/", members.remove, name="remove"),
    path("people/<int:player_id>/hand-over/", members.hand_over, name="hand_over"),
    path("people/<int:player_id>/pardon/", circles.pardon, name="pardon"),
    path("edit/", members.edit, name="edit_circle"),
    path("renew/", members.renew_link, name="renew_link"),
    path("leave/", members.leave, name="leave_circle"),
]

app_name = "standings"
urlpatterns = [
    path("history/", history.own_history, name="history"),
    path("history/results.csv", history.results_csv, name="results_csv"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("profile/", profiles.own_profile, name="profile"),
    path("players/<int:player_id>/", profiles.profile, name="player"),
    path("circles/", members.own_circles, name="circles"),
    path("circles/join/<slug:invitation>/", members.join, name="join_circle"),
    path("c/<slug:slug>/", include(of_circle)),
]
