import os
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF

from vtt.core import staticfiles
from vtt.core.logs import chosen_level, shorten_refusals
from vtt.server import config, data_folder

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(os.environ.get("BEARPIT_DATA") or data_folder.usual())
DATA_DIR = DATA_DIR.expanduser().absolute()
# The address that friends use, if they can. Failing one, `serve` puts its address on the LAN here.
PUBLIC_URL = config.public_url()
globals().update(config.security_settings(PUBLIC_URL))

SECRET_KEY = data_folder.secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *config.host_names(PUBLIC_URL)]
MAX_REQUEST_BYTES = 10 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES  # a form may hold several of the longest notes
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # the admin's tables have up to 1,000 rows
# Windows' select() raises at 512, which would stop the server. So those beyond this are turned away.
MOST_SOCKETS = 480 if os.name == "nt" else None
RATES = config.rates(os.environ)
STRANGERS_GAMES = config.number("BEARPIT_STRANGERS_GAMES", os.environ) or 200  # at once, with no GM
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES  # so that reading a request needs no room on the disk

INSTALLED_APPS = [
    "rules",
    "vtt.core",
    "vtt.server",
    "vtt.accounts",
    "vtt.rooms",
    "vtt.figures",
    "vtt.campaigns",
    "vtt.maps",
    "vtt.table",
    "vtt.table.talk",
    "vtt.discord",
    "vtt.dojo",
    "vtt.dojo.crowd",
    "vtt.dojo.tournaments",
    "vtt.dojo.records",
    "vtt.play_now",
    "vtt.api",
    "vtt.backups",
    "vtt.admin_site.apps.BearpitAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "vtt.core.middleware.OwnResponseMiddleware",
    "vtt.api.middleware.JsonErrorsMiddleware",
    "vtt.core.middleware.SecretLinkMiddleware",
    "vtt.core.middleware.LanguageMiddleware",
    "vtt.core.middleware.RejectNulMiddleware",
    "vtt.core.middleware.PublicHttpsMiddleware",
    "vtt.core.middleware.GZipPagesMiddleware",
    "vtt.core.link_previews.LinkPreviewMiddleware",
    "vtt.core.middleware.form_idempotency_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "vtt.accounts.middleware.KnownBrowserMiddleware",
    "vtt.accounts.middleware.SessionRenewalMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "vtt.core.shared_pages.share_pages",
    "vtt.dojo.crowd.middleware.DojoAccessMiddleware",
]

ROOT_URLCONF = "vtt.urls"
ASGI_APPLICATION = "vtt.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "rules.templatetags.stock",
                "vtt.rooms.templatetags.panels",
                "vtt.figures.templatetags.figures",
                "vtt.core.idempotency",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = config.databases(os.environ.get("DATABASE_URL", ""), DATA_DIR / data_folder.DATABASE_FILE)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("REDIS_URL", "")
CHANNEL_LAYERS = config.channel_layers(REDIS_URL)
CACHES = config.caches(REDIS_URL)

AUTH_USER_MODEL = "accounts.Person"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest has nothing but this cookie, and a campaign runs for months.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = "bearpit_session"
CSRF_COOKIE_NAME = "bearpit_csrf"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # `PublicHttpsMiddleware` sends it where browsers heed it
CSRF_FAILURE_VIEW = "vtt.core.wrong_address.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Russian")]
LOCALE_PATHS = [PACKAGE / "locale"]
LANGUAGE_COOKIE_NAME = "bearpit_language"
# The dojo's day turns at the server's own midnight.
TIME_ZONE = config.time_zone()

# Links hold secrets, so there is no access log, and no line for each 403 or 404: only errors are logged.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "outages": {"()": "vtt.core.outages.OutageLogFilter"},
        "refusals": {"()": lambda: shorten_refusals},
    },
    "formatters": {
        "timed": {
            "()": "vtt.core.logs.RedactingFormatter",
            "fmt": "%(asctime)s [%(process)d] %(levelname)s %(message)s",
        }
    },
    "handlers": {
        "stderr": {
            "class": "vtt.core.logs.RecordingStreamHandler",
            "filters": ["outages", "refusals"],
            "formatter": "timed",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},  # it warns at every attempt to reconnect
        "vtt": {"level": chosen_level()},
    },
}

# Uploads. No URL leads here: views hand them out, to those who may see them.
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {"BACKEND": "vtt.uploads.storage.AtomicFileStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

STATICFILES_DIRS = [ASSETS / "static"]
STATIC_URL = f"/static/{staticfiles.version(ASSETS / 'static')}/"

# The classes that live dice come from. Only the tests' own settings name others.
DICE_SOURCE = "rules.dice.sources.SecureDice"
DUEL_DICE_SOURCE = "rules.dice.committed.CommittedDice"
# The way to Discord. The tests' settings name one that leads to a stand-in.
DISCORD_TRANSPORT = "httpx.HTTPTransport"
HEARTBEAT_SECONDS = 10.0
# Stretches every pause between the dice of a duel.
DOJO_PACE = 1.0
DOJO_MOVE_SECONDS = 20
# Off only where tests fire deadlines, and post to Discord, by hand.
CLOCK_RUNS = True
