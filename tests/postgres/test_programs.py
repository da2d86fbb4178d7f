import pytest
import rattler

from healthqa.domain.errors import HealthqaError
from healthqa.postgres import programs
from healthqa.postgres.programs import Programs


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts stand-ins that only print their version in place of the machine's own programs."""
    monkeypatch.setattr(programs, "USUAL_PLACES", [f"{tmp_path}/installed/*"])
    monkeypatch.setattr(programs, "site_data_path", lambda name: tmp_path)
    monkeypatch.setenv("HEALTHQA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("HEALTHQA_PG_BIN", raising=False)

    def install(major, library=""):
        folder = tmp_path / "installed" / f"{major}{library}"
        folder.mkdir(parents=True)
        says = {"postgres": f"postgres (PostgreSQL) {major}.1", "pg_config": folder, library: ""}
        for name in filter(None, says):
            (folder / name).write_text(f"#!/bin/sh\necho '{says[name]}'\n")
            (folder / name).chmod(0o700)
        return folder

    return install


def test_a_new_cluster_prefers_timescaledb_community_to_a_newer_version(install):
    install(18)
    install(17, "timescaledb-2.29.2.so")  # The Apache edition.
    community = install(16, "timescaledb-tsl-2.29.2.so")
    assert programs.for_new_cluster() == Programs(community, 16, True)


def test_an_existing_cluster_gets_its_own_major_version(install, monkeypatch, tmp_path):
    own = install(15)
    monkeypatch.setenv("HEALTHQA_PG_BIN", str(install(17)))
    assert programs.for_cluster(Programs(tmp_path / "gone", 15, False)).folder == own


def test_a_cluster_whose_timescaledb_has_gone_gets_a_sentence(install):
    with pytest.raises(HealthqaError, match="needs PostgreSQL 17 with TimescaleDB"):
        programs.for_cluster(Programs(install(17), 17, True))


def test_a_failed_download_gets_a_sentence_and_is_tried_afresh(install, monkeypatch):
    install(14)
    asked = []

    async def offline(channels, specs, **options):
        asked.append(specs)
        raise ConnectionError

    monkeypatch.setattr(rattler, "solve", offline)
    for _ in range(2):
        with pytest.raises(HealthqaError, match="could not be downloaded; check the connection"):
            programs.for_new_cluster()
    assert asked == [["postgresql 17.*"]] * 2
