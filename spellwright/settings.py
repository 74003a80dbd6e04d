"""Settings that are safe as they stand. What a host can change comes from the environment."""

import os
from importlib.resources import files
from pathlib import Path

from spellwright import wiring
from spellwright.installation import data, environment

SPELLWRIGHT_SYSTEMS = wiring.TITLES
SPELLWRIGHT_GAMES = wiring.GAMES
SPELLWRIGHT_SHARED = wiring.SHARED

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data.folder()
SECOND_BACKUP_FOLDER = environment.second_backup_folder()

# The one address of a server behind a reverse proxy. Without it, no forwarded header is trusted.
PUBLIC_URL = environment.public_url()
# The address that invites carry, when it is not the one in the GM's browser.
INVITE_URL = PUBLIC_URL or os.environ.get("SPELLWRIGHT_INVITE_URL", "").rstrip("/")
ALLOWED_HOSTS = environment.allowed_hosts(INVITE_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two would force HTTPS on every other site under the host's domain, which is not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The only other host that the server ever calls, or "" for none.
DISCORD_API = environment.discord_api()

DEBUG = False
SECRET_KEY = environment.secret_key() or data.secret_key(DATA)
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
    "gamenight.fights",
    "gamenight.nights",
    "gamenight.notes",
    "gamenight.discord",
    "transfer.packs",
    "gamenight.calls",
    "gamenight.downtime",
    "gamenight.table_view",
    *(f"{app}.{system}" for app in ("spells", "characters") for system in SPELLWRIGHT_SYSTEMS),
]

MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # First, because even an error page reads `request.htmx`.
    "django.middleware.security.SecurityMiddleware",
    "campaign.web.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.web.middleware.Policy",
    "spellwright.installation.checkpoints.Checkpoints",
    "django.middleware.common.CommonMiddleware",
    "campaign.web.directions.Directions",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.web.middleware.GateMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.web.middleware.OneSnapshot",
    "campaign.web.idempotency.IdempotencyMiddleware",
    "campaign.web.guards.Guards",
]

DATABASES = {"default": environment.database(DATA)}
IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    # Each process keeps sheets and fragments under keys that change with them, so nothing here is ever stale.
    "default": {"BACKEND": IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 500}},
    "template_fragments": {"BACKEND": IN_MEMORY, "LOCATION": "fragments", "OPTIONS": {"MAX_ENTRIES": 1_500}},
    # A page of a long list can take 100 kB, and each search makes another, so few of those are kept.
    "lists": {"BACKEND": IN_MEMORY, "LOCATION": "lists", "OPTIONS": {"MAX_ENTRIES": 60}},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "/login"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = environment.session_cookie(SECRET_KEY, PUBLIC_URL)
CSRF_FAILURE_VIEW = "campaign.views.errors.expired_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# campaign.web.incoming enforces each route's own limit before anything is parsed.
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
            "libraries": {"backups": "spellwright.backups.tags"},
            "builtins": [
                "django.templatetags.cache",
                "django.templatetags.static",
                "campaign.templatetags.ui",
                "characters.engine.faces",
                "characters.templatetags.play",
            ],
        },
    }
]
# Django ships its widgets' templates for both engines, and Jinja2 draws them several times as fast.
FORM_RENDERER = "django.forms.renderers.Jinja2"
CRISPY_TEMPLATE_PACK = CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS / "static",
    ("bootstrap", str(files("bootstrap") / "css")),
    ("fonts", str(files("fontpkg_dm_serif_display") / "files")),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "spellwright.serving.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".ttf": "font/ttf"}  # WhiteNoise lacks this type, and compression goes by type.
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"no_links": {"()": "campaign.web.secret_links.LeaveOut"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["no_links"]}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
