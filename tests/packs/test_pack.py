"""From the data folder to a pack, and from there to a score."""

import json
import shutil
import zipfile

import av
import pytest
from click.testing import CliRunner

from benchmarks.pack import main as benchmark
from benchmarks.pack import mistake_scored
from referee.cli import main
from referee.errors import UnusableInput
from referee.files.folders import HOME_VARIABLE, games_folder
from referee.game.archive import deleted_folder
from referee.packs import archive, packer
from referee.packs.archive import unpack
from referee.table import load_table
from tests.packs.saving import MISTAKE, PRIVATE, SLAP, save, save_drill, save_mistake

TRUTH = "mistake-001.truth.jsonl"


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """Of a mistake and a drill. Beside them lie a copied game, a deleted one, and two broken mistakes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(home := tmp_path_factory.mktemp("Annika")))
        game = save_mistake().parent.parent
        shutil.copytree(game, game.with_name("Annika's best game"))
        save_drill()
        save(deleted_folder() / "2026-12-23-180000/wrong/wrong-0001.mp4")
        save_mistake(2).with_suffix(".truth.jsonl").unlink()
        save_mistake(3).with_suffix(".truth.jsonl").write_text('{"type": "about", "fps": 3')
        return home / "sent.zip", run(main, "pack", home / "sent.zip")


@pytest.fixture
def files(packed):
    with zipfile.ZipFile(packed[0]) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as pack:
        for name, data in files.items():
            if data is not None:
                pack.writestr(name, data)
    return path


def test_each_whole_clip_is_packed_once_and_the_others_are_named(packed, files):
    assert packed[1].exit_code == 0
    assert json.loads(files["pack.json"]) == {"version": 1, "clips": ["drill-001", "mistake-001"]}
    assert len(files) == 9
    assert packed[1].stderr.splitlines() == [
        "Passed over wrong-0003 of game 2026-12-24-193000: "
        "wrong-0003.truth.jsonl, line 1: it is no JSON object with a type.",
        "Passed over wrong-0002 of game 2026-12-24-193000: it was only half saved, and has no wrong-0002.truth.jsonl.",
    ]


def test_nothing_in_it_names_the_family(packed, files, tmp_path):
    everything = b"".join((packed[0].read_bytes(), *files.values()))
    spellings = (spelt for word in PRIVATE for spelt in (word, json.dumps(word).strip('"')))
    assert [word for word in spellings if word.encode() in everything] == []
    with zipfile.ZipFile(packed[0]) as pack:
        assert {member.date_time[0] for member in pack.infolist()} == {1980}
    for video in unpack(packed[0], tmp_path):
        with av.open(video) as container:
            assert [stream.type for stream in container.streams] == ["video"]
            assert set(container.metadata) == {"major_brand", "minor_version", "compatible_brands"}
            assert next(container.decode(video=0)).width < 0.6 * 768


def test_the_referee_rules_the_cropped_clip_as_its_truth_says(packed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    figures = json.loads(run(benchmark, packed[0]).stdout.splitlines()[-1])
    expected = {"mistakes": 1, "mended": 1, "flips_right": 3, "verdicts_right": 2, "hands_right": 2, "unjust_fines": 0}
    expected |= {"drills": 1, "drill_cards_read": 1, "drill_cards": 1, "drill_slaps_seen": 1, "drill_fakes": 0}
    assert {key: figures[key] for key in expected} == expected


def test_a_fine_for_a_slap_that_the_table_took_back_or_gave_to_another_is_unjust():
    about, *lines = MISTAKE[:-1]
    fine = SLAP | {"verdict": "bad", "player": "Cyrus"}
    for said in ([*lines, fine | {"t": 0.9}], [*lines[:4], fine, *lines[5:]]):
        counts = mistake_scored([about, *lines], said).counts
        assert (counts["flips right"], counts["hands right"], counts["unjust fines"]) == (3, 1, 1)


def test_with_nothing_saved_no_file_is_made_and_none_is_written_over(tmp_path):
    refused = run(main, "pack", tmp_path / "a.zip")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "nothing to pack: no mistake and no warm-up has been saved" in refused.stderr
    (tmp_path / "a.zip").write_text("mine")
    assert "is there already" in run(main, "pack", tmp_path / "a.zip").stderr


def test_the_latest_clips_are_packed_if_not_all_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(packer, "MOST_CLIPS", 1)
    save(games_folder() / "2026-12-23-180000/wrong/wrong-0001.mp4")
    outside = save(tmp_path / "2026-12-26-180000/wrong/wrong-0007.mp4").parent.parent
    done = run(main, "pack", tmp_path / "a.zip", "--game-dir", outside)
    assert done.stdout.startswith("Packed wrong-0007 of game 2026-12-26-180000.\n")
    assert "no room for 1 more" in done.stderr


def with_line(line):
    return lambda files: {TRUTH: files[TRUTH] + line}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (lambda _: {"pack.json": None}, "it has no pack.json"),
        (lambda _: {"pack.json": "[" * 9999}, "no JSON object"),
        (lambda _: {"pack.json": '{"version": 2}'}, "a pack of version 2"),
        (lambda _: {"pack.json": '{"version": 1, "clips": ["../mistake-001"]}'}, "clips must be a list"),
        (lambda _: {"mistake-001.rules.toml": None}, "it has no mistake-001.rules.toml"),
        (lambda _: {"mistake-001.table.toml": "pile = 3"}, "used: mistake-001.table.toml: "),
        (lambda _: {"mistake-001.mp4": "#EXTM3U\nother.mp4"}, "mistake-001.mp4 is damaged"),
        (lambda files: {"mistake-001.mp4": files["mistake-001.mp4"][:900]}, "mistake-001.mp4 is damaged"),
        (with_line(b'{"type": "flip", "card": "3H", "t": NaN}'), "line 9: t"),
        (with_line(b'{"type": "slap", "t": 1}'), "line 9: it has no player"),
        (lambda _: {"mistake-001.mp4": bytes(3_000_000)}, "unpacks to more than the limit"),
    ],
)
def test_a_bad_pack_is_refused_in_one_line(files, tmp_path, monkeypatch, changes, cause):
    monkeypatch.setattr(archive, "LARGEST_PACK", 2_000_000)
    refused = run(benchmark, zipped(tmp_path / "bad.zip", files | changes(files)))
    assert (refused.exit_code, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert cause in refused.stderr


def test_a_pack_that_was_cut_short_or_is_compressed_otherwise_is_refused(packed, files, tmp_path):
    (tmp_path / "cut.zip").write_bytes(packed[0].read_bytes()[:-100])
    with pytest.raises(UnusableInput, match="no zip file, or a damaged one"):
        unpack(tmp_path / "cut.zip", tmp_path)
    with pytest.raises(UnusableInput, match="otherwise than by deflate"):
        unpack(zipped(tmp_path / "other.zip", {"pack.json": files["pack.json"]}, zipfile.ZIP_BZIP2), tmp_path)


def test_a_pack_reaches_nothing_outside_its_folder(files, tmp_path):
    changes = {
        "../escaped": "x",
        "mistake-001.staging.json": "x",
        "mistake-001.table.toml": b'camera = "0"\ndeck = "mine"\n' + files["mistake-001.table.toml"],
        TRUTH: files[TRUTH].replace(b"mistake-001.mp4", b"../other.mp4"),
    }
    _, video = unpack(zipped(tmp_path / "odd.zip", files | changes), tmp_path / "in")
    assert {path.name for path in tmp_path.rglob("*")} == {"odd.zip", "in", *files} - {"pack.json"}
    table = load_table(video.with_suffix(".table.toml"))
    assert (table.camera, table.deck, video.with_name(TRUTH).read_bytes()) == (None, None, files[TRUTH])
