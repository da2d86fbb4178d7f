import pytest

from tests.ingest.apple_health.exports import read_path, xml


@pytest.fixture(scope="module")
def read_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("apple") / "export.xml"

    def read(content, zone="UTC"):
        path.write_bytes(content)
        return read_path(path, zone)

    return read


@pytest.fixture(scope="module")
def export(read_bytes):
    return lambda *elements, zone="UTC", made="31 12:00": read_bytes(
        xml(*elements, made=made), zone
    )
