"""Django's settings. `escouade.environment` declares the variables that change them."""

import sys

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from escouade import BASE_DIR, environment

env = environment.read_environment()

ESCOUADE_HOME = environment.make_home(env.ESCOUADE_HOME)
ESCOUADE_URL = env.ESCOUADE_URL
_scheme, _, _authority = (ESCOUADE_URL or "").partition("://")
_public_host, _is_https = split_domain_port(_authority)[0], _scheme == "https"

# No variable turns DEBUG on, so none that is left in a server's environment can.
DEBUG = sys.argv[1:2] == ["runserver"]
SECRET_KEY = env.ESCOUADE_SECRET_KEY or environment.stored_secret_key(ESCOUADE_HOME)
# With no public address, the site answers under whatever name reaches it: a phone on the same network, say.
ALLOWED_HOSTS = [_public_host, "localhost", "127.0.0.1", "[::1]"] if _public_host else ["*"]
CSRF_TRUSTED_ORIGINS = [ESCOUADE_URL] if ESCOUADE_URL else []
CSRF_FAILURE_VIEW = "escouade.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
SECURE_SSL_HOST = _authority if _is_https else None
SECURE_HSTS_SECONDS = env.ESCOUADE_HSTS_DAYS * 24 * 3600 if _is_https else 0
# These checks ask for HSTS on subdomains too, where the operator may serve other sites over plain http.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

RATE_LIMITS = env.ESCOUADE_RATE_LIMIT
REDIS_URL = env.REDIS_URL
TRUSTED_PROXIES = env.ESCOUADE_PROXIES
SITE_CEILING = env.ESCOUADE_SITE_MB << 20  # in bytes
ADDRESS_CEILING = env.ESCOUADE_ADDRESS_MB << 20

INSTALLED_APPS = [
    "escouade",
    "core",
    "core.owners",
    "packs",
    "rules",
    "roster",
    "teambuilder",
    "calculator",
    "battles",
    "skirmish",  # optional: the hero game runs without it
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "django_htmx",
    "ninja",  # installed so that the API's docs page loads no file from another host
    "template_partials",
]
MIDDLEWARE = [
    "escouade.health.HealthCheckMiddleware",
    "escouade.middleware.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "escouade.middleware.LanguageMiddleware",
    "escouade.middleware.ApiMiddleware",
    "escouade.middleware.BodyLimitMiddleware",
    "django.middleware.common.CommonMiddleware",
    "escouade.rate_limits.RateLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "core.owners.device.DeviceCookieMiddleware",
    "escouade.middleware.VisitorMiddleware",
    "escouade.errors.ExpectedErrorMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_PATH = "/admin/"  # only the operator signs in
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
ROOT_URLCONF = "escouade.urls"
WSGI_APPLICATION = "escouade.wsgi.application"
APPEND_SLASH = False

DATABASES = {"default": environment.database_settings(env.DATABASE_URL, ESCOUADE_HOME)}
DATABASE_ROUTERS = ["packs.write_guard.OnlyWhilePublishing"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "core.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = ESCOUADE_HOME / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [BASE_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "lang"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
TIME_ZONE = "UTC"

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4200  # the largest type chart is one form
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["accept", "accept-language", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "https:"],  # a pack may give its heroes images
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# With DEBUG off, Django would otherwise report errors by mail only.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"class": "escouade.log.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # or each passing scanner writes a traceback
    },
}
