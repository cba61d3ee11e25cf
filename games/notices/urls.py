from django.urls import path
from django.views.generic import TemplateView

app_name = "notices"
urlpatterns = [
    path("inbox/", TemplateView.as_view(template_name="base.html"), name="inbox"),
    path("settings/notices/", TemplateView.as_view(template_name="base.html"), name="preferences"),
    path(
        "unsubscribe/<slug:token>/",
        TemplateView.as_view(template_name="base.html"),
        name="unsubscribe",
    ),
]
