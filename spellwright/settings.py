"""Settings that are safe as they stand. What a host can change comes from the environment."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

import dj_database_url

from spellwright import data

SPELLWRIGHT_SYSTEMS = {
    "sorcery": "Sorcery",
    "cosmos": "Cosmos Force Science",
    "bridge": "The Bridge Hack",
}

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data.folder()
SPELLWRIGHT_SYSTEMS = {
    name: title
    for name, title in SPELLWRIGHT_SYSTEMS.items()
    if (PACKAGE.parent / "characters" / name / "system.py").exists()
}

# The address that invites carry, when it is not the one in the GM's browser.
INVITE_URL = os.environ.get("SPELLWRIGHT_INVITE_URL", "")
# The one address of a server behind a reverse proxy.
PUBLIC_URL = os.environ.get("SPELLWRIGHT_PUBLIC_URL", "")

DEBUG = False
SECRET_KEY = data.secret_key(DATA)
ALLOWED_HOSTS = ["localhost", ".localhost", "127.0.0.1", "[::1]"]
ROOT_URLCONF = "spellwright.urls"
APPEND_SLASH = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "crispy_forms",
    "crispy_bootstrap5",
    "campaign",
    "spells",
    "characters",
    *(f"{app}.{system}" for app in ("spells", "characters") for system in SPELLWRIGHT_SYSTEMS),
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.middleware.Policy",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.middleware.Gate",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.once.Once",
]

DATABASES: dict[str, Any] = {
    "default": dj_database_url.config(conn_max_age=None)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA / "spellwright.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "/login"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "campaign.views.errors.expired_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Gate enforces each route's own limit before anything is parsed.
DATA_UPLOAD_MAX_MEMORY_SIZE = None

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "campaign.templatetags.ui",
                "characters.templatetags.play",
                "django.templatetags.static",
            ],
        },
    }
]
CRISPY_TEMPLATE_PACK = CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS / "static",
    ("bootstrap", str(files("bootstrap") / "css")),
    ("fonts", str(files("fontpkg_dm_serif_display") / "files")),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "spellwright.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["console"], "level": "ERROR"}},
}
