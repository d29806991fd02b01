"""No input ends in a panic or a crash."""

import contextlib
import random
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import shisan
from common import DOUBLE_THREE
from shisan import Engine, Go, Mnk, Position, Record, Reversi, envs, selfplay

VALUES = [
    *[None, True, -1, 0, 1, 5, 26, 225, 2**31, 2**63, 2**64, -(2**63), 10**5000],
    *[0.5, -0.0, 1e300, float("inf"), float("nan"), 1j, object(), Position, Go(), Position()],
    *["", "h8", "é", "\ud800", "\0", "a" * 100_000, "a99999999999999999999", "-1,-1", "pass"],
    *[b"h8", b"\xff", (), (1,), (1, 2, 3), (2**64, 0), (None, None), ((1, 2), 3), [[]], {}, {1: 2}],
    *[np.uint64(2**64 - 1), np.float32(1), np.array([1, 2]), np.zeros((2, 2)), np.array(3)],
]
[RECORD] = shisan.parse_records("h8i9")
CALLS: list[Any] = [
    *[Position, Mnk, Go, Reversi, shisan.Board, shisan.parse_records, shisan.read_records],
    *[Record.from_position, RECORD.position, RECORD.write, selfplay.load],
    *[envs.env, envs.EngineEnv, envs.BatchEnv, lambda it: envs.BatchEnv(2).step(it)],
    lambda it: Position(size=it),
    lambda it: Position(moves=it),
    lambda it: Position().place(it, "black"),
    lambda it: Position().place(0, it),
    lambda it: Position().__setstate__((1, {"_history": it})),
    lambda it: Mnk(win=it).play(0),
    lambda it: Go(komi=it, moves="pass pass"),
    lambda it: Engine(threads=it),
    lambda it: Engine(memory=it).search(Position(), depth=1),
    lambda it: Engine(weights=it),
    lambda it: Engine().search(it, depth=1),
    lambda it: Engine().search(Position(), depth=it, nodes=1),
    lambda it: Engine().choose_move(Position(), it, nodes=1),
    lambda it: Engine().choose_move(it, 1),
    lambda it: Engine().choose_move(Mnk(), 3, seed=it),
    lambda it: Engine().choose_move(Mnk(), time=it),
    lambda it: shisan.solve(it, nodes=1),
    lambda it: shisan.solve(Position(), "vcf", time=it),
    lambda it: shisan.review(it, nodes=1),
    *(
        lambda it, key=key: Engine().search(Position(size=5), depth=1, **{key: it})
        for key in ["time", "nodes", "lines", "exclude"]
    ),
    *(
        lambda it, key=key: shisan.parse_records(b"a1", **{key: it})
        for key in ["rule", "size", "encoding", "format", "origin", "zero_based", "variations"]
    ),
    *(
        lambda it, make=make, method=method: getattr(make(), method)(it)
        for make in [Position, Mnk, Reversi, Go]
        for method in ["play", "stone", "name", "action", "observation"]
    ),
]


@pytest.mark.parametrize("call", CALLS)
def test_odd_arguments_are_refused_by_ordinary_exceptions(call: Callable[[Any], object]) -> None:
    refused = 0
    for value in VALUES:
        try:
            call(value)
        except (TypeError, ValueError, OverflowError, OSError):
            refused += 1
    assert refused


def test_any_setup_can_be_searched() -> None:
    rng, engine, searched = random.Random(1), Engine(), 0
    for _ in range(300):
        position = Position(rng.choice([0, 1, 4, 8, 9]), (rng.randint(5, 9), rng.randint(5, 9)))
        for action in rng.sample(range(position.num_actions), rng.randrange(position.num_actions)):
            position.place(action, rng.choice(["black", "white"]))
        assert shisan.review(position, nodes=10) == []
        if not position.is_over:
            searched += 1
            assert (
                position.stone(engine.choose_move(position, rng.randint(1, 10), nodes=99)) is None
            )
            assert shisan.solve(position, nodes=99, proof=True).nodes < 10_000
    assert searched > 100


def test_damaged_files_give_records_or_errors() -> None:
    rng, read = random.Random(1), 0
    record = Record.from_position(Position("renju", moves=DOUBLE_THREE + " h8"), black="Ann")
    for _ in range(3000):
        content = bytearray(record.write(rng.choice(["sgf", "psq", "pos"])).encode())
        for _ in range(rng.randint(1, 4)):
            content[rng.randrange(len(content))] = rng.choice([*content, rng.randrange(256)])
        with contextlib.suppress(shisan.FormatError), warnings.catch_warnings(action="error"):
            for damaged in shisan.parse_records(bytes(content)):
                read += len(damaged.position().moves) <= len(damaged.moves) + len(damaged.setup)
    assert read > 300
