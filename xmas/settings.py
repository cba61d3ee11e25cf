"""Settings come from the environment. docs/hosting/settings.md lists them."""

from pathlib import Path
from urllib.parse import urlsplit

from games.notices.settings import *  # noqa: F403
from games.players.settings import *  # noqa: F403
from xmas.config import catalogs, environment, folder, services

PACKAGE = Path(__file__).resolve().parent
DATA_DIR = folder.open_data_folder()
KEYS_DIR = DATA_DIR / "keys"
SECRET_KEY = folder.secret_key(KEYS_DIR / "secret")

XMAS_URL = environment.public_url()
XMAS_SMTP_URL = environment.text("XMAS_SMTP_URL")
XMAS_MAIL_FROM = environment.text("XMAS_MAIL_FROM")
XMAS_NOTICE_HOSTS = environment.words("XMAS_NOTICE_HOSTS")
XMAS_TURN_NOTICE_DELAY = environment.seconds("XMAS_TURN_NOTICE_DELAY", 90)
XMAS_INVITE_ONLY = environment.switch("XMAS_INVITE_ONLY")
XMAS_TRUSTED_PROXIES = environment.networks("XMAS_TRUSTED_PROXIES")
REDIS_URL = environment.url(
    "REDIS_URL", ("redis", "rediss", "unix"), "redis://127.0.0.1:6379/0", needs_host=False
)
SERVED_URLS = ["http://127.0.0.1:8000"]  # `xmas serve` puts its real addresses here

DEBUG = environment.switch("XMAS_DEBUG")

_public = urlsplit(XMAS_URL)
_https = _public.scheme == "https"
# At home the site goes by whatever name or address the router gives it.
ALLOWED_HOSTS = [str(_public.hostname), "localhost", "127.0.0.1", "[::1]"] if _https else ["*"]
CSRF_TRUSTED_ORIGINS = [XMAS_URL] if XMAS_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _public.netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains, and preloading, would bind the operator's other sites. They are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

ROOT_URLCONF = "xmas.urls"
ASGI_APPLICATION = "xmas.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "xmas",
    "games.parties",
    "games.calendar",
    "games.leagues",
    "games.tree",
    "games.tree.learning",
    "games.tree.ladder",
    "games.rush",
    "games.demo",
    "games.people",
    "games.lobby",
    "games.replays",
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
    "template_partials",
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
    "django_htmx.middleware.HtmxMiddleware",
    "xmas.server.middleware.strict_headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "xmas.server.middleware.refuse_without_database",
    "games.core.links.mend_links",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.players.middleware.VisitorMiddleware",
    "games.players.drawn_for.DrawnForMiddleware",
    "games.limits.middleware.TooOftenMiddleware",
    "xmas.server.middleware.refuse_big_bodies",
    "xmas.server.middleware.refuse_odd_charsets",
]

# A wheel carries the templates inside the package.
TEMPLATES_DIR = next(p for p in (PACKAGE / "templates", PACKAGE.parent / "templates") if p.is_dir())
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "games.core.sections",
                "games.ui.templatetags.art",
                "games.players.form_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.core.context.site",
                "games.players.context.visitor",
                "games.notices.context.inbox",
                "games.tables.context.game_kinds",
                "games.parties.context.parties",
            ],
        },
    }
]

DATABASES = {"default": services.database(DATA_DIR)}
# `{% cache %}` keeps HTML here. Each key holds all that its fragment shows, so none goes stale.
_fragments = "dummy.DummyCache" if DEBUG else "locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "template_fragments": {
        "BACKEND": f"django.core.cache.backends.{_fragments}",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
CHANNEL_LAYERS = {"default": services.channel_layer(REDIS_URL)}

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "xmas.server.static.VersionedStorage"},
}

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("zh-hant", "繁體中文")]
LOCALE_PATHS = [PACKAGE / "locale"]
catalogs.compile_stale(LOCALE_PATHS[0])

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "xmas.config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 is no news
        # Every scanner on the internet sends these, and Django logs each with a traceback.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
