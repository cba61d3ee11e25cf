from django.urls import path
from django.views.generic import TemplateView

app_name = "tables"
urlpatterns = [
    path("g/<slug:slug>/seats/", TemplateView.as_view(template_name="base.html"), name="seats"),
]
