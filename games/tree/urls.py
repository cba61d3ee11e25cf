from django.urls import path
from django.views.generic import TemplateView

app_name = "tree"
urlpatterns = [
    path("rules/tree/", TemplateView.as_view(template_name="base.html"), name="rules"),
]
