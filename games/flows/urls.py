from django.urls import path
from django.views.generic import TemplateView

app_name = "flows"
urlpatterns = [
    path("new/<slug:kind>/", TemplateView.as_view(template_name="base.html"), name="new"),
    path("g/<slug:slug>/rematch/", TemplateView.as_view(template_name="base.html"), name="rematch"),
]
