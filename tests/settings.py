"""The real settings, with a data folder that is thrown away and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["SPELLWRIGHT_DATA"] = tempfile.mkdtemp(prefix="spellwright-test-")
# No test can reach Discord. Those that need it name a stand-in on loopback.
os.environ["SPELLWRIGHT_DISCORD_API"] = "off"
atexit.register(shutil.rmtree, os.environ["SPELLWRIGHT_DATA"], ignore_errors=True)

from spellwright.settings import *  # noqa: F403
from spellwright.settings import DATA, DATABASES, MIDDLEWARE

MIDDLEWARE.insert(0, "tests.described.middleware")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client lists every static file as it starts.
WHITENOISE_AUTOREFRESH = True
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since the browser tests' server threads can't share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
