from healthqa.settings import *  # noqa: F403

SECRET_KEY = "only-for-tests"
