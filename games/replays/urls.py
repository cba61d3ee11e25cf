from django.urls import path

from games.replays import views

app_name = "replays"
urlpatterns = [
    path("g/<slug:slug>/replay/", views.replay, name="replay"),
    path("g/<slug:slug>/record.json", views.download, name="download"),
    path("records/", views.upload, name="upload"),
    path("records/<slug:slug>/", views.uploaded, name="uploaded"),
]
