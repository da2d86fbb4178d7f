"""Django's settings. What a person can change is in the database or the environment."""

from pathlib import Path

from tzlocal import get_localzone_name

_PACKAGE = Path(__file__).parent

DEBUG = False
# The signing key and the database's address are filled in when a command starts, so that
# importing this module touches no file.
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "healthqa"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["healthqa", "healthqa.store", "healthqa.ask", "healthqa.web"]

USE_I18N = False
USE_TZ = True
TIME_ZONE = get_localzone_name() or "UTC"  # Only what the stored time zone starts as.

ROOT_URLCONF = "healthqa.web.urls"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [_PACKAGE / "templates", _PACKAGE.parent / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = _PACKAGE / "web" / "static"
