from django.urls import path

from tests.third_game import views

app_name = "pies"
urlpatterns = [path("g/<slug:slug>/pies/take/", views.take, name="take")]
