from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.database", "tests.support.browser", "tests.support.claude_server"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
