import copy
import random
from collections.abc import Callable
from xml.etree import ElementTree

import numpy as np
import pytest

from common import DOUBLE_THREE, ONE_FIVE, copies, played_out
from shisan import Board, Go, IllegalMoveError, Mnk, Move, Position, Reversi

BOARDS = [
    Position(size=7),
    Position("renju", (9, 6)),
    Position("caro", 8),
    Mnk((5, 4), 3),
    Reversi(),
    Go(5, komi=0.5),
]


@pytest.mark.parametrize("move", ["c5", " C5 ", (2, 1), [2, 1], 11, np.int32(11), (np.int8(2), 1)])
def test_a_move_is_a_name_a_pair_or_an_action(move: Move) -> None:
    position = Position(size=(9, 6), moves=[move])
    assert (position.moves, position.name(move), position.action(move)) == (["c5"], "c5", 11)
    assert (position.stone(move), position.to_move) == ("black", "white")


@pytest.mark.parametrize("moves", ["h8i9j10", "H8, I9,J10", " h8\ti9\r\nj10\n", ["h8", (8, 6), 84]])
def test_moves_as_people_type_them(moves: str | list[Move]) -> None:
    assert Position(moves=moves).moves == ["h8", "i9", "j10"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("h8", "h8 is occupied"),
        ("p1", "'p1' is not the name of a move on the 15x15 board"),
        ("pass", "'pass' is not the name of a move"),
        ((15, 0), r"\(15, 0\) is not a point"),
        ((0, -1), r"\(0, -1\) is not a point"),
        (225, "225 is not an action, from 0 to 224"),
        (-1, "-1 is not an action"),
    ],
)
def test_an_illegal_move_names_its_cause_and_changes_nothing(move: Move, cause: str) -> None:
    position = Position(moves="h8")
    with pytest.raises(IllegalMoveError, match=cause):
        position.play(move)
    assert position == Position(moves="h8")


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Position("chess"), ValueError, "unknown rule 'chess'"),
        (lambda: Position(size=27), ValueError, "from 5 to 26"),
        (lambda: Position(size=-1), ValueError, "no board has the size -1"),
        (lambda: Position(size="15"), TypeError, "size must be an integer, not '15'"),  # type: ignore[arg-type]
        (lambda: Position(moves=[1.5]), TypeError, "a move is a name"),  # type: ignore[list-item]
        (lambda: Position().undo(), IllegalMoveError, "no move to take back"),
        (lambda: Position().place("h8", "red"), ValueError, "'black' or 'white', not 'red'"),  # type: ignore[arg-type]
        (lambda: Mnk(101), ValueError, "from 1 to 100"),
        (lambda: Mnk(win=0), ValueError, "win must be from 1"),
        (lambda: Go(komi=float("nan")), ValueError, "komi"),
        (lambda: Reversi("a1"), IllegalMoveError, "a1 flips nothing"),
        (lambda: Go(5, moves="a2 e5 b1 a1"), IllegalMoveError, "a1 is suicide"),
    ],
)
def test_errors_name_their_cause(
    make: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        make()


def test_a_five_ends_the_game_until_it_is_taken_back() -> None:
    position = Position(moves=ONE_FIVE + " l8")
    assert (position.is_over, position.winner, position.legal_moves()) == (True, "black", [])
    with pytest.raises(IllegalMoveError, match="after the end of the game"):
        position.play("o1")
    assert position.undo() == "l8"
    assert (position.is_over, position.winner, position.to_move) == (False, None, "black")


@pytest.mark.parametrize(
    ("rule", "winner"), [("freestyle", "black"), ("standard", None), ("renju", "white"), (9, None)]
)
def test_each_rule_judges_six_in_a_row(rule: str | int, winner: str | None) -> None:
    assert Position(rule, moves="c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8").winner == winner


def test_a_foul_is_not_legal_and_loses() -> None:
    position = Position("renju", moves=DOUBLE_THREE)
    assert position.fouls() == {"h8": "double three"}
    assert "h8" not in position.legal_moves()
    assert len(position.legal_moves()) == 225 - 8 - 1
    position.play("h8")
    assert position.winner == "white"


def test_black_must_foul_when_nothing_else_is_left() -> None:
    position = Position("renju", (6, 5))
    rows = ["XXX.XX", "OOXOOX", "XXOXXO", "OOXOOX", "XXOXXO"]
    for y, row in enumerate(rows):
        for x, stone in enumerate(row):
            if stone != ".":
                position.place((x, y), "black" if stone == "X" else "white")
    position.to_move = "black"
    assert (position.fouls(), position.legal_moves()) == ({"d5": "overline"}, ["d5"])


def test_a_setup_has_no_order() -> None:
    position = Position("renju")
    for point in ["g8", "i8", "h7", "h9", "h8"]:
        position.place(point, "black")
    assert not position.is_over
    for point in ["a1", "a2", "a3", "a4", "a5", "o1"]:
        position.place(point, "white")
    assert position.winner == "white"
    assert all(it == position and it.winner == "white" for it in copies(position))


def test_an_observation_is_from_the_players_side() -> None:
    position = Position(size=(6, 5), moves=[(1, 0), (5, 4), (2, 3)])
    white, black = position.observation(), position.observation("black")
    assert (white.shape, white.dtype) == ((5, 6, 3), np.dtype(np.int8))
    assert np.argwhere(white[..., 0]).tolist() == [[4, 5]]
    assert np.argwhere(white[..., 1]).tolist() == [[0, 1], [3, 2]]
    assert (black[..., :2] == white[..., 1::-1]).all()
    assert black[..., 2].all()
    assert not white[..., 2].any()


def test_the_other_games() -> None:
    assert Mnk(moves="a1 b1 b2 c1 c3").winner == "black"
    assert Reversi().legal_moves() == ["d3", "c4", "f5", "e6"]
    assert Reversi("d3").observation("black")[..., 0].sum() == 4
    assert Go(5, moves="a2 a1 b1").stone("a1") is None
    assert (Go(moves="pass pass").winner, Go(komi=0, moves="pass pass").winner) == ("white", None)
    assert (Go().num_actions, Go().action("pass"), Go().name(8)) == (82, 81, "j9")


@pytest.mark.parametrize("start", BOARDS, ids=repr)
def test_every_step_of_a_random_game(start: Board) -> None:
    board, earlier, rng = start.copy(), [], random.Random(1)
    while not board.is_over:
        legal = board.legal_moves()
        assert [board.name(it) for it in np.flatnonzero(board.action_mask())] == legal
        earlier.append(copy.copy(board))
        board.play(rng.choice(legal))
    for twin in copies(board):
        assert (twin, twin.winner, str(twin)) == (board, board.winner, str(board))
    for before in reversed(earlier):
        assert board != before
        board.undo()
        assert board == before
        assert (board.observation() == before.observation()).all()


@pytest.mark.parametrize("start", BOARDS, ids=repr)
def test_a_picture_has_each_stone(start: Board) -> None:
    board = played_out(start.copy(), random.Random(2))
    discs = ElementTree.fromstring(board._repr_svg_()).iterfind("{*}circle[@stroke]")
    assert len(list(discs)) == board.observation()[..., :2].sum()


def test_text() -> None:
    position = Position("renju", 5, "c3 d4")
    assert repr(position) == "<Position rule='renju' size=(5, 5) moves='c3 d4' to_move='black'>"
    assert str(position).splitlines()[1:3] == ["  4  .  .  . [O] .", "  3  .  .  X  .  ."]
    assert str(position).endswith("\nBlack to move.")
