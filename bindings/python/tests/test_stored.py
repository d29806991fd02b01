"""Pickles that earlier releases wrote. Add a file for a new version, and never write one again."""

import pickle
from typing import Any

import pytest

from common import DOUBLE_THREE, ONE_FIVE, PACKAGE
from shisan import FormatError, Go, Line, Mnk, Position, Reversi, Solution, parse_records


@pytest.fixture
def stored() -> Any:
    return pickle.loads((PACKAGE / "tests/stored/version1.pickle").read_bytes())


def test_boards_and_results(stored: dict[str, Any]) -> None:
    position = Position("renju", moves=DOUBLE_THREE)
    position.place("o1", "white")
    position.play("o2")
    assert stored["boards"] == [position, Mnk((5, 4), 3, "a1"), Reversi("d3"), Go(5, 0.5, "pass")]
    assert stored["records"] == parse_records("(;RU[renju]PB[Ann];B[hh]C[centre];W[ig])")
    assert stored["report"].lines == [Line(["l8"], 29_999, 1.0, 1)]
    assert stored["solution"] == Solution("win", ["l8"], 0, None)
    assert (stored["reviewed"].move, stored["reviewed"].fault) == ("o15", "missed win")
    assert stored["engine"].choose_move(Position(moves=ONE_FIVE), nodes=10) == "l8"
    assert len(list(stored["samples"].symmetries())) == 8


def test_environments_go_on_with_their_games(stored: dict[str, Any]) -> None:
    stored["raw_env"].step(2)
    assert stored["raw_env"].rewards == {"player_0": 1, "player_1": -1}
    assert stored["batch"].step([2])[1] == 1
    stored["engine_env"].step(stored["engine_env"].action_masks().argmax())
    assert len(stored["engine_env"].board.moves) == 4


def test_a_later_version_is_refused() -> None:
    with pytest.raises(FormatError, match="the pickle has version 2"):
        Position().__setstate__((2, {}))
