from django.urls import path

from games.tree.learning import retry_views, views

app_name = "learning"
urlpatterns = [
    path("learn/tree/", views.guided, name="guided"),
    path("g/<slug:slug>/tree/hint/", views.hint, name="hint"),
    path("g/<slug:slug>/review/", views.review, name="review"),
    path("g/<slug:slug>/review/<int:number>/", retry_views.retry, name="retry"),
    path("g/<slug:slug>/review/<int:number>/play-on/", retry_views.practise, name="practise"),
]
