"""Routes that allauth looks up by name, and so cannot have a namespace."""

from django.urls import include, path

urlpatterns = [path("accounts/", include("allauth.urls"))]
