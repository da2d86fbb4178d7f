import atexit
import os
import shutil
import tempfile

# Tests never see the developer's data, server, keys or time zone.
for name in ("DATABASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "HEALTHQA_MODEL"):
    os.environ.pop(name, None)
os.environ.pop("LIFTOSAUR_API_KEY", None)
os.environ["TZ"] = "UTC"
os.environ["HEALTHQA_HOME"] = tempfile.mkdtemp(prefix="healthqa tests ")
atexit.register(shutil.rmtree, os.environ["HEALTHQA_HOME"], ignore_errors=True)

from healthqa.settings import *  # noqa: E402, F403

SECRET_KEY = "only-for-tests"
