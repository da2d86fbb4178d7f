from django.urls import path

from healthqa.web.access import views

urlpatterns = [path("sign-in/", views.sign_in, name="sign-in")]
