from django.urls import path

from games.tree.ladder import views

app_name = "ladder"
urlpatterns = [path("ladder/", views.ladder, name="ladder")]
