"""Who may open the app. Only hashes of secrets are stored."""

from django.db import models


class Device(models.Model):
    secret_hash = models.TextField(unique=True)
    name = models.TextField()
    signed_in_at = models.DateTimeField()
    last_seen_at = models.DateTimeField()

    class Meta:
        db_table = "devices"


class SignInLink(models.Model):
    secret_hash = models.TextField(unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "sign_in_links"
