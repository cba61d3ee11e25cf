from django.urls import path

from games.tree.learning import views

app_name = "learning"
urlpatterns = [
    path("learn/tree/", views.guided, name="guided"),
    path("g/<slug:slug>/tree/hint/", views.hint, name="hint"),
    path("g/<slug:slug>/review/", views.review, name="review"),
]
