from django.urls import path
from django.views.generic import TemplateView

app_name = "rush"
urlpatterns = [
    path("rules/rush/", TemplateView.as_view(template_name="base.html"), name="rules"),
    path("g/<slug:slug>/screen/", TemplateView.as_view(template_name="base.html"), name="screen"),
]
