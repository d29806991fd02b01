import itertools
import math
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest

import shisan
from common import DOUBLE_THREE, ONE_FIVE, STORED, THREAT_WIN, copies
from shisan import Board, Engine, Go, Mnk, Position, Reversi

OPEN = Position(moves="a1 o15 a15 o1 h8 h9")


def test_a_search_finds_a_five_unless_it_is_excluded() -> None:
    engine, position = Engine(), Position(moves=ONE_FIVE)
    report = engine.search(position, nodes=1000)
    assert (report.best_move, report.lines[0].mate, report.lines[0].win_rate) == ("l8", 1, 1)
    assert engine.search(position, nodes=1000, exclude="l8").best_move != "l8"
    assert copies(report) == [report] * 3


def test_several_lines_start_with_different_legal_moves() -> None:
    position = Position("renju", moves=DOUBLE_THREE)
    report = Engine().search(position, depth=2, lines=4)
    assert len({line.moves[0] for line in report.lines} & set(position.legal_moves())) == 4


def test_limits_end_a_search() -> None:
    assert Engine().search(OPEN, depth=3).depth == 3
    assert Engine().search(OPEN, nodes=5000, time=math.inf).nodes < 6000
    assert Engine(threads=2).search(OPEN, time=0).best_move in OPEN.legal_moves()


def test_a_copy_of_an_engine_has_its_weights() -> None:
    engine = Engine(weights=STORED / "freestyle.weights")
    lines = [it.search(OPEN, nodes=2000, lines=3).lines for it in [engine, *copies(engine)]]
    assert lines == [lines[0]] * 4


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine(threads=0), ValueError, "threads must be from 1 to 256, not 0"),
        (lambda: Engine(memory=256), ValueError, "memory must be from 16777216"),
        (lambda: Engine(weights=STORED / "renju.sgf"), shisan.FormatError, r"renju\.sgf'"),
        (lambda: Engine(weights="nowhere"), FileNotFoundError, "nowhere"),
        (lambda: Engine().search(OPEN, time=-1), ValueError, "time must be 0 or more seconds"),
        (lambda: Engine().search(OPEN, time="1s"), TypeError, "time must be"),  # type: ignore[arg-type]
        (lambda: Engine().search(OPEN, nodes=1e6), TypeError, "nodes must be an integer"),  # type: ignore[arg-type]
        (lambda: Engine().search(OPEN, exclude=range(225)), ValueError, "is excluded"),
        (lambda: Engine().search(Position(moves=ONE_FIVE + "l8")), ValueError, "game is over"),
        (lambda: Engine().search(Go()), ValueError, "takes a Position"),  # type: ignore[arg-type]
        (lambda: Engine().choose_move(OPEN, 11), ValueError, "level must be from 1 to 10"),
        (lambda: Engine().choose_move(Go(), nodes=5), ValueError, "only five in a row"),
        (lambda: shisan.solve(OPEN, "vcx"), ValueError, "victory must be 'vcf' or 'vct'"),  # type: ignore[arg-type]
    ],
)
def test_errors_name_their_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("start", [Position("renju", 9), Mnk(5, 4), Reversi(), Go(5)], ids=repr)
@pytest.mark.parametrize("level", [1, 4])
def test_a_seed_repeats_the_games_of_a_level(start: Board, level: int) -> None:
    engine = Engine()

    def game(seed: int) -> list[str]:
        board = start.copy()
        while not board.is_over:
            board.play(engine.choose_move(board, level, seed=seed * 1000 + len(board.moves)))
        return board.moves

    assert game(1) != game(2)
    assert game(1) == game(1)


def test_every_level_but_the_first_takes_a_win() -> None:
    moves = {Engine().choose_move(Position(moves=ONE_FIVE), level) for level in range(2, 11)}
    assert moves == {"l8"}


def test_the_solver() -> None:
    position = Position(moves=THREAT_WIN)
    assert shisan.solve(position, "vcf").verdict == "no win"
    assert shisan.solve(position, nodes=1).verdict == "unknown"
    solution = shisan.solve(position, proof=True, time=math.inf)
    assert solution.verdict == "win"
    assert Position(moves=position.moves + solution.line).winner == "black"
    assert solution.proof
    assert solution.proof.startswith("(;")
    assert copies(solution) == [solution] * 3


def test_a_review_finds_a_missed_five() -> None:
    game = Position(moves="h8 g8 i8 h9 j8 j9 k8 g11 o15 l8")
    reviewed = shisan.review(game, nodes=1000)
    assert [it.move for it in reviewed] == game.moves
    missed = reviewed[8]
    assert (missed.colour, missed.fault) == ("black", "missed win")
    assert missed.alternative
    assert (missed.alternative.moves, missed.alternative.mate) == (["l8"], 1)
    assert copies(reviewed) == [reviewed] * 3


def test_a_review_leaves_out_the_setup() -> None:
    [record] = shisan.parse_records("(;AB[hh][ih]AW[aa];W[gh])")
    assert [(it.move, it.colour) for it in shisan.review(record, nodes=100)] == [("g8", "white")]


def test_threads_can_share_an_engine() -> None:
    engine = Engine()
    with ThreadPoolExecutor(4) as pool:
        moves = pool.map(lambda level: engine.choose_move(OPEN, level, nodes=500), range(1, 11))
        assert set(moves) <= set(OPEN.legal_moves())


ENGINE = Engine()


def idle_fours() -> Position:
    """Black has 18 rows in which to make a four, and too many ways to try them in vain."""
    position = Position(size=26)
    for x, y in itertools.product(range(0, 26, 9), range(0, 26, 5)):
        for step in [0, 1, 2, 3, 6]:
            position.place((x + step, y), "black" if 1 <= step <= 3 else "white")
    return position


def is_idle() -> bool:
    used = time.process_time()
    time.sleep(0.1)
    return time.process_time() - used < 0.002


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ENGINE.search(OPEN, time=math.inf),
        lambda: ENGINE.choose_move(OPEN, time=math.inf),
        lambda: ENGINE.choose_move(Go(), time=math.inf),
        lambda: shisan.solve(idle_fours(), "vcf", time=math.inf),
        lambda: shisan.review(OPEN, time=math.inf),
    ],
)
def test_ctrl_c_stops_a_search(endless: Callable[[], object]) -> None:
    # A background job of a shell starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the GIL to run.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert any(is_idle() for _ in range(100))
    assert ENGINE.search(Position(moves=ONE_FIVE), depth=1).best_move == "l8"
