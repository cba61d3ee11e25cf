"""Settings come from the environment. docs/settings.md lists them."""

import os
import secrets
from pathlib import Path

import dj_database_url
from platformdirs import user_data_path

from games.notices.settings import *  # noqa: F403
from games.players.settings import *  # noqa: F403

PACKAGE = Path(__file__).resolve().parent
DATA_DIR = Path(os.environ.get("XMAS_DATA_DIR") or user_data_path("xmas")).resolve()
DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
KEYS_DIR = DATA_DIR / "keys"
KEYS_DIR.mkdir(exist_ok=True, mode=0o700)
if not (KEYS_DIR / "secret").exists():
    (KEYS_DIR / "secret").write_text(secrets.token_urlsafe(50))
SECRET_KEY = (KEYS_DIR / "secret").read_text()

XMAS_URL = os.environ.get("XMAS_URL", "").rstrip("/")
XMAS_SMTP_URL = os.environ.get("XMAS_SMTP_URL", "")
XMAS_MAIL_FROM = os.environ.get("XMAS_MAIL_FROM", "")
XMAS_NOTICE_HOSTS = os.environ.get("XMAS_NOTICE_HOSTS", "").replace(",", " ").split()
XMAS_TURN_NOTICE_DELAY = int(os.environ.get("XMAS_TURN_NOTICE_DELAY", "90"))
XMAS_INVITE_ONLY = os.environ.get("XMAS_INVITE_ONLY") == "1"
REDIS_URL = os.environ.get("REDIS_URL", "")
SERVED_URLS = ["http://127.0.0.1:8000"]  # `xmas serve` puts its real addresses here

DEBUG = os.environ.get("XMAS_DEBUG") == "1"
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "xmas.urls"
ASGI_APPLICATION = "xmas.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "xmas",
    "games.flows",
    "games.tree",
    "games.tree.learning",
    "games.rush",
    "games.standings",
    "games.tables",
    "games.notices",
    "games.players",
    "games.limits",
    "games.ui",
    "games.jobs",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.players.middleware.VisitorMiddleware",
    "games.limits.middleware.TooOftenMiddleware",
]

# A wheel carries the templates inside the package.
TEMPLATES_DIR = next(p for p in (PACKAGE / "templates", PACKAGE.parent / "templates") if p.is_dir())
_loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _loaders)],
                )
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "games.ui.templatetags.art",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.ui.context.site",
                "games.players.context.visitor",
                "games.notices.context.inbox",
            ],
        },
    }
]

DATABASES = {"default": dj_database_url.config(default=f"sqlite:///{DATA_DIR / 'xmas.sqlite3'}")}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }

CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("zh-hant", "繁體中文")]
LOCALE_PATHS = [PACKAGE / "locale"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
