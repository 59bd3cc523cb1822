"""The product's settings, with one more route: see `bench.urls`."""

from escouade.settings import *  # noqa: F403

ROOT_URLCONF = "bench.urls"
