from django.urls import path
from django.views.generic import TemplateView

_PAGE = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", _PAGE, name="today"),
    path("coach/", _PAGE, name="coach"),
    path("trends/", _PAGE, name="trends"),
    path("training/", _PAGE, name="training"),
]
