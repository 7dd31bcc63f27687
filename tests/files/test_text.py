import codecs
import io

import chardet
import pytest

from referee.errors import UnusableInput
from referee.files.text import LARGEST_TOML, read_lines, read_toml

TEXT = 'name = "José"\nmirrored = true\n'
KEYS = {"name": "José", "mirrored": True}
SAVED = {
    **{encoding: TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")},
    "utf-16 with no mark": TEXT.encode("utf-16-le"),
    "utf-16 big end first": ("\ufeff" + TEXT).encode("utf-16-be"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "no last line end": TEXT.strip().encode(),
    "word processor": "name\u00a0= “José”\nmirrored = True\n".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, how):
    path = tmp_path / "ma table é.toml"
    path.write_bytes(SAVED[how])
    assert read_toml(path, dict) == KEYS


@pytest.mark.parametrize(
    ("line", "encoding"),
    [("7♠", "utf-8"), ("Åsa Q♦", "utf-8"), ("Q♦", "utf-8-sig"), ("José 7H", "cp1252"), ("ÉÈ 7H", "cp1252")],
)
def test_one_short_line_is_not_taken_for_another_encoding(line, encoding):
    assert list(read_lines(io.BytesIO(f"{line}\n".encode(encoding)), "a pipe", 100)) == [line]


def test_a_name_is_never_taken_for_a_shouted_truth(tmp_path):
    (tmp_path / "a").write_text('name = "TRUE"\nmirrored = TRUE')
    assert read_toml(tmp_path / "a", dict) == {"name": "TRUE", "mirrored": True}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "not a text file"),
        (b"# long\n" * LARGEST_TOML, "larger than the limit of 64 KB"),
        (b"a." * 5000 + b"a = 1", "line 1 is longer"),
        (b"a = " + b"[\n" * 5000, "nested too deeply"),
        (b"\nhover = warn", "line 2: the value of hover can't be read.*words go in quotes"),
        (b"x = 0,5", "decimals take a point"),
    ],
    ids=range(7),
)
def test_a_broken_file_gets_its_cause(tmp_path, data, cause):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(UnusableInput, match=f"a.toml.*{cause}"):
        read_toml(tmp_path / "a.toml", dict)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "none.toml", tmp_path):
        with pytest.raises(UnusableInput, match="can't read"):
            read_toml(path, dict)


class Pipe:
    def __init__(self, *writes):
        self.writes = list(writes)

    def read1(self, _most):
        return self.writes.pop(0) if self.writes else b""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_line_is_given_before_the_next_is_read(encoding):
    pipe = Pipe(*codecs.iterencode(["7H\n", "\nJosé 8H\n"], encoding))
    lines = read_lines(pipe, "a pipe", 100)
    assert (next(lines), len(pipe.writes)) == ("7H", 1)
    assert list(lines) == ["", "José 8H"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pipe_may_pause_inside_a_letter_or_a_line_end(encoding):
    data = "Zoë 7H\r\n\r\nÅsa 8H\r\nslap René".encode(encoding)
    for cut in range(1, len(data)):
        assert list(read_lines(Pipe(data[:cut], data[cut:]), "a pipe", 100)) == ["Zoë 7H", "", "Åsa 8H", "slap René"]


def test_an_arrow_key_at_a_terminal_spoils_only_its_line():
    assert list(read_lines(Pipe(b"\x1b[A\n", "7♠\n".encode()), "a terminal", 100)) == ["\x1b[A", "7♠"]


def test_curly_quotes_inside_straight_ones_are_kept(tmp_path):
    (tmp_path / "a").write_text('name = "O’Neil “True”" # it\'s\ndeck = “True”', encoding="utf-8")
    assert read_toml(tmp_path / "a", dict) == {"name": "O’Neil “True”", "deck": "True"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_slow_pipe_is_looked_through_once(monkeypatch, encoding):
    looked_at, detect = [], chardet.detect
    monkeypatch.setattr(chardet, "detect", lambda data, **how: looked_at.append(len(data)) or detect(data, **how))
    writes = list(codecs.iterencode(["7H\n", "José 8H\n"] * 50, encoding))
    assert list(read_lines(Pipe(*writes), "a pipe", 10_000)) == ["7H", "José 8H"] * 50
    assert sum(looked_at) <= sum(map(len, writes))
