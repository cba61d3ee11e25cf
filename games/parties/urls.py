from django.urls import path

from games.parties.views import guests, hosts, pages, results

app_name = "parties"
urlpatterns = [
    path("parties/", results.history, name="history"),
    path("parties/new/", hosts.new, name="new"),
    path("p/<slug:slug>/", pages.party_page, name="party"),
    path("p/<slug:slug>/screen/", pages.screen, name="screen"),
    path("p/<slug:slug>/join/", guests.join, name="join"),
    path("p/<slug:slug>/together/", guests.join_together, name="together"),
    path("p/<slug:slug>/away/", guests.away, name="away"),
    path("p/<slug:slug>/team/", guests.team, name="team"),
    path("p/<slug:slug>/claim/", guests.claim, name="claim"),
    path("p/<slug:slug>/claim/answer/", guests.answer, name="answer"),
    path("p/<slug:slug>/take-back/", guests.take_back, name="take_back"),
    path("p/<slug:slug>/controls/", hosts.use_controls, name="controls"),
    path("p/<slug:slug>/options/", hosts.options, name="options"),
    path("p/<slug:slug>/results/", results.everyone, name="results"),
    path("p/<slug:slug>/results.csv", results.download, name="csv"),
]
