import dataclasses
import os
from pathlib import Path
from typing import Any, Literal

import pytest

from common import ONE_FIVE, STORED, copies
from shisan import FormatError, Position, Record, RecordedMove, parse_records, read_records

GAME = "(;SZ[9]RU[renju]PB[Ann]PW[許]RE[W+R]AB[aa];W[ee]C[250ms the centre];B[ed])"


def test_a_record_has_what_its_file_states() -> None:
    [record] = parse_records(GAME)
    assert (record.rule, record.size, record.setup) == ("renju", (9, 9), {"a9": "black"})
    assert (record.black, record.white, record.result) == ("Ann", "許", "white")
    assert record.moves[0] == RecordedMove("e5", "white", 0.25, "the centre")
    assert (record.position(0).moves, record.position(0).to_move) == (["a9"], "white")
    assert record.position().moves == ["a9", "e5", "e6"]
    assert parse_records(record.write()) == [record]
    assert copies(record) == [record] * 3
    assert "PB[Bob]" in dataclasses.replace(record, black="Bob").write()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "game.sgf"
    path.write_text(f"\n{GAME}\n", encoding, newline="\r\n")
    assert read_records(path) == read_records(str(path)) == parse_records(GAME)


@pytest.mark.parametrize("format", ["sgf", "psq", "pos"])
def test_a_game_is_written_and_read_again(format: Literal["sgf", "psq", "pos"]) -> None:
    position = Position(moves=ONE_FIVE + " l8")
    record = Record.from_position(position, black="Ann")
    assert (record.black, record.result) == ("Ann", "black")
    assert parse_records(record.write(format))[0].position() == position


def test_a_setup_is_recorded_as_one() -> None:
    position = Position("renju")
    position.place("a1", "white")
    # As a move, h8 would be a foul.
    for point in ["g8", "i8", "h7", "h9", "h8"]:
        position.place(point, "black")
    position.play("h10")
    record = Record.from_position(position)
    assert (len(record.setup), [it.move for it in record.moves]) == (6, ["h10"])
    assert str(record.position()) == str(position)
    assert copies(record) == [record] * 3


def test_the_position_stops_where_the_game_ends() -> None:
    [record] = parse_records(ONE_FIVE + " l8 o1 o2")
    assert (len(record.moves), record.position()) == (11, Position(moves=ONE_FIVE + " l8"))


def test_a_pickle_keeps_an_illegal_last_move() -> None:
    [record] = parse_records("Piskvorky 15x15, 11:11, 0\n8,8,10\n8,8,20\n")
    assert [it.move for it in record.moves] == ["h8", "h8"]
    assert copies(record) == [record] * 3


def test_the_options() -> None:
    def moves(content: str, **options: Any) -> list[list[str]]:
        return [it.position().moves for it in parse_records(content, **options)]

    assert moves("a1", origin="top-left", size=9) == [["a9"]]
    assert moves("1,2", format="offsets") == [["i6"]]
    assert moves("1,1\n2,2", zero_based=True) == [["b14", "c13"]]
    assert moves("(;B[hh](;W[ig])(;W[hg]))", variations=True) == [["h8", "i9"], ["h8", "h9"]]
    assert parse_records(GAME, rule="caro")[0].rule == "caro"
    assert parse_records(GAME.encode("big5"), encoding="big5")[0].white == "許"


def test_a_broken_game_is_named_or_skipped(tmp_path: Path) -> None:
    path = tmp_path / "games.txt"
    path.write_text("h8i9\nh8z99\nh8j10")
    with pytest.raises(FormatError, match=r"games\.txt': game 2: line 2: .*z99"):
        read_records(path)
    with pytest.warns(UserWarning, match="game 2 is left out"):
        assert len(read_records(path, skip_broken=True)) == 2


def test_a_file_past_the_limit_is_refused(tmp_path: Path) -> None:
    path = tmp_path / "huge.sgf"
    with path.open("wb") as file:
        file.truncate((64 << 20) + 1)
    with pytest.raises(FormatError, match="limit of 64 MiB"):
        read_records(path)


def test_a_stored_game_still_opens() -> None:
    assert read_records(STORED / "renju.sgf")[0].rule == "renju"


@pytest.mark.skipif("SHISAN_CORPUS" not in os.environ, reason="needs the folder of public data")
def test_real_games_survive_pickling() -> None:
    paths = sorted(Path(os.environ["SHISAN_CORPUS"]).rglob("*.psq"))[::10]
    assert paths
    for path in paths:
        records = read_records(path)
        assert copies(records) == [records] * 3, path
