from django.urls import path
from django.views.generic import TemplateView

app_name = "standings"
urlpatterns = [
    path("history/", TemplateView.as_view(template_name="base.html"), name="history"),
    path("leaderboards/", TemplateView.as_view(template_name="base.html"), name="leaderboards"),
    path("circles/", TemplateView.as_view(template_name="base.html"), name="circles"),
]
