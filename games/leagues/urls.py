from django.urls import include, path

from games.leagues import views

of_a_circle = [
    path("", views.latest, name="latest"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.league_page, name="league"),
    path("<int:pk>/days/", views.change_days, name="days"),
    path("<int:pk>/sign-up/", views.sign_up, name="sign_up"),
    path("<int:pk>/withdraw/", views.withdraw, name="withdraw"),
    path("<int:pk>/leave/", views.leave, name="leave"),
    path("<int:pk>/start/", views.start, name="start"),
    path("<int:pk>/cancel/", views.cancel, name="cancel"),
]

app_name = "leagues"
urlpatterns = [path("c/<slug:slug>/league/", include(of_a_circle))]
