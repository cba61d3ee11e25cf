from django.urls import path
from django.views.generic import TemplateView

app_name = "players"
urlpatterns = [
    path("settings/", TemplateView.as_view(template_name="base.html"), name="settings"),
    path("who/", TemplateView.as_view(template_name="base.html"), name="who"),
]
