"""What is stored of a stream's address, and how it is found again."""

import os
from dataclasses import replace

import pytest

from referee.app import Options, Resources, open_game
from referee.errors import UnusableInput
from referee.files.folders import streams_file, table_file
from referee.files.text import write_toml
from referee.table import default_table, load_table, save_table, table_as_keys
from tests.app.room import Room
from tests.video.footage import phone

SECRETS = ["/video/tulip", "/video?pwd=tulip", "/video;user=ann_password=tulip"]


class NetworkRoom(Room):
    open_source = Resources.open_source


def camera_of(**flags):
    with open_game(Options(mute=True, **flags), NetworkRoom()) as loop:
        while not loop.latest:
            loop.step()
        return loop.source.name


def files_with(text, home):
    return [path for path in home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize("path", ["/video", *SECRETS])
def test_a_record_shows_only_the_host_and_is_resumed_all_the_same(home, path):
    with phone() as app:
        table = replace(default_table(), camera=app.host + path)
        assert camera_of(table=table) == camera_of(resume=True) == app.host
    assert files_with(path, home) == [streams_file()]


@pytest.mark.parametrize("path", SECRETS)
def test_a_saved_tables_password_is_in_one_file_that_only_its_owner_reads(home, path):
    with phone() as app:
        save_table(table := replace(default_table(), camera=app.host + path), table_file())
        assert (camera_of(), load_table(table_file())) == (app.host, table)
    assert files_with("tulip", home) == [streams_file()]
    assert os.name == "nt" or streams_file().stat().st_mode & 0o077 == 0


def test_a_table_file_with_a_password_in_it_works_and_loses_it_when_it_is_saved(home):
    with phone() as app:
        write_toml(table_file(), table_as_keys(replace(default_table(), camera=app.host + SECRETS[0])))
        assert camera_of() == app.host
    save_table(load_table(table_file()), table_file())
    assert files_with("tulip", home) == [streams_file()]


@pytest.mark.parametrize("damage", [b"", b"[1]", b"\xff{"])
def test_a_table_whose_address_is_not_kept_here_says_so_and_asks_no_camera(damage):
    with phone() as app:
        save_table(replace(default_table(), camera=app.host + SECRETS[0]), table_file())
        streams_file().write_bytes(damage)
        with pytest.raises(UnusableInput, match=f"whole address of {app.host} is not in"):
            camera_of()
        assert app.asked == 0
        assert camera_of(source=app.url) == app.host
