"""What a record keeps of a stream's address, and what a resume makes of it."""

from dataclasses import replace

import pytest

from referee.app.opening import open_game
from referee.app.options import Options
from referee.app.resources import Resources
from referee.files.folders import table_file
from referee.table import default_table, save_table
from tests.app.room import Room
from tests.video.footage import phone


class NetworkRoom(Room):
    open_source = Resources.open_source


@pytest.mark.parametrize(("path", "kept"), [("/video", True), ("/video/tulip", False), ("/video?pwd=tulip", False)])
def test_a_game_under_a_stream_is_resumed_and_its_record_holds_no_password(tmp_path, path, kept):
    with phone() as app:
        table = replace(default_table(), camera=app.host + path)
        if not kept:
            save_table(table, table_file())
        for options in (Options(table=table), Options(resume=True)):
            with open_game(replace(options, game_dir=tmp_path / "game", mute=True), NetworkRoom()) as loop:
                while not loop.latest:
                    loop.step()
                assert loop.source.name == app.host
    record = (tmp_path / "game" / "record.jsonl").read_text()
    assert (app.host in record, "tulip" in record) == (kept, False)
