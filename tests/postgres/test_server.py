"""The private server, through real commands on data folders of their own."""

import os
import shutil
import socket
import stat
from threading import Thread
from urllib.parse import quote

import psycopg
import pytest
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from healthqa.domain.errors import HealthqaError
from healthqa.postgres.cluster import Cluster
from healthqa.postgres.server import PrivateServer, private_server
from healthqa.store.sql import query
from tests.support.commands import launch, manage


@pytest.fixture(scope="module")
def crowded_start(tmp_path_factory):
    home = tmp_path_factory.mktemp("home") / "Application Support" / ("long " * 25 + "é")
    commands = [launch("sign_in", HEALTHQA_HOME=home) for _ in range(4)]
    return home, [(*each.communicate(timeout=300), each.returncode) for each in commands]


@pytest.fixture
def home(crowded_start):
    return crowded_start[0]


def one_sentence(result):
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    return sentence


def test_several_commands_can_make_and_start_the_server_at_once(crowded_start):
    for stdout, stderr, code in crowded_start[1]:
        assert (code, "/sign-in/?token=" in stdout) == (0, True), stderr


def test_the_server_stops_when_the_last_process_leaves_and_not_before(home):
    server = PrivateServer(home / "postgres")
    assert not server.cluster.is_running

    server.address()
    assert manage("sign_in", HEALTHQA_HOME=home).returncode == 0
    assert server.cluster.is_running

    server.leave()
    assert not server.cluster.is_running


def test_a_process_that_is_alone_with_the_server_can_still_connect(home):
    server = PrivateServer(home / "postgres")
    address, again = server.address(), []

    with server.alone():
        connecting = Thread(target=lambda: again.append(server.address()), daemon=True)
        connecting.start()
        connecting.join(10)
        answered = list(again)
    server.leave()

    assert answered == [address]


def test_a_server_whose_socket_was_tidied_away_is_started_again(home):
    server = PrivateServer(home / "postgres")
    server.address()
    shutil.rmtree(server.cluster.postmaster.socket_folder)

    assert manage("sign_in", HEALTHQA_HOME=home).returncode == 0
    assert "FATAL" not in server.cluster.log.read_text()
    server.leave()


def test_a_stale_pid_file_that_names_a_living_process_is_ignored(home):
    pid_file = Cluster(home / "postgres").folder / "postmaster.pid"
    pid_file.write_text(f"{os.getpid()}\n/data\n0\n5432\n/nowhere\n\n0 0\nready\n")
    assert manage("sign_in", HEALTHQA_HOME=home).returncode == 0


def test_only_the_owner_can_reach_the_data_folder_and_the_socket(home, database):
    sockets = private_server().cluster.postmaster.socket_folder
    for folder in (home, home / "postgres", home / "postgres" / "cluster", sockets):
        assert stat.S_IMODE(os.stat(folder).st_mode) == 0o700  # noqa: PTH116
    assert query("SHOW listen_addresses") == [("",)]


def url_of(path, user="healthqa"):
    host = quote(conninfo_to_dict(private_server().address())["host"], safe="")
    return f"postgresql://{user}@{host}{path}"


@pytest.mark.parametrize(
    ("path", "name"), [("/own%20name", "own name"), ("?dbname=as_option", "as_option")]
)
def test_database_url_is_used_and_its_database_made(database, tmp_path, path, name):
    url = url_of(path)
    assert manage("sign_in", HEALTHQA_HOME=tmp_path, DATABASE_URL=url).returncode == 0
    assert not (tmp_path / "postgres").exists()
    assert query("SELECT 1 FROM pg_database WHERE datname = %s", name)


@pytest.mark.parametrize(
    "tables",
    [
        "CREATE TABLE notes ()",
        "CREATE TABLE django_migrations AS SELECT 1 id, 'shop' app, 'a' name, now() applied",
    ],
)
def test_another_programs_database_is_refused(database, tmp_path, tables):
    query("DROP DATABASE IF EXISTS shop")
    query("CREATE DATABASE shop")
    with psycopg.connect(url := url_of("/shop")) as shop:
        shop.execute(tables)

    result = manage("sign_in", HEALTHQA_HOME=tmp_path, DATABASE_URL=url)

    assert "holds another program's tables" in one_sentence(result)


def test_a_user_needs_only_to_own_the_database(database, tmp_path):
    query("CREATE ROLE guest LOGIN")
    query("CREATE DATABASE guests")
    as_guest = {"HEALTHQA_HOME": tmp_path, "DATABASE_URL": url_of("/guests", "guest")}
    assert "make that user its owner" in one_sentence(manage("migrate", **as_guest))

    query("ALTER DATABASE guests OWNER TO guest")

    assert manage("erase", "--yes", **as_guest).stdout == "Erased.\n"


def test_a_server_that_is_too_old_gets_a_sentence(database, monkeypatch):
    monkeypatch.setattr("healthqa.postgres.base.OLDEST_MAJOR", 99)
    with pytest.raises(HealthqaError, match="PostgreSQL 99 or later"):
        connection.check_database_version_supported()


def test_an_unreachable_database_url_gets_a_sentence_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/health"
        sentence = one_sentence(manage("sign_in", HEALTHQA_HOME=tmp_path, DATABASE_URL=url))
    assert "check DATABASE_URL" in sentence
    assert "hunter2" not in sentence


@pytest.mark.parametrize("url", ["mysql://me:hunter2@x/y", "hunter2"])
def test_a_database_url_of_another_kind_gets_a_sentence_without_its_password(tmp_path, url):
    sentence = one_sentence(manage("sign_in", HEALTHQA_HOME=tmp_path, DATABASE_URL=url))
    assert sentence.startswith("DATABASE_URL is not a PostgreSQL address")
    assert "hunter2" not in sentence


def test_a_wrong_programs_folder_gets_a_sentence(tmp_path):
    result = manage("sign_in", HEALTHQA_HOME=tmp_path, HEALTHQA_PG_BIN=tmp_path)
    assert "does not hold PostgreSQL 15 or later" in one_sentence(result)
