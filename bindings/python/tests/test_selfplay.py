import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from common import STORED, copies
from shisan import FormatError, selfplay

GAMES = STORED / "selfplay.games"


def rows(samples: selfplay.Samples) -> NDArray[Any]:
    planes = samples.planes.reshape(len(samples), -1, 3)
    return np.dstack([planes, samples.policies]).reshape(len(samples), -1)


def test_each_sample_is_from_the_movers_side() -> None:
    samples = selfplay.load(GAMES)
    own, other, is_black = samples.planes.reshape(len(samples), -1, 3).transpose(2, 0, 1)
    assert (other.sum(axis=1) - own.sum(axis=1) == 1 - is_black[:, 0]).all()
    assert (samples.policies.sum(axis=1) == 1).all()
    assert (own + other + samples.policies).max() == 1

    follows = (own[:-1] <= other[1:]).all(axis=1) & (other[:-1] == own[1:]).all(axis=1)
    assert (~follows).sum() + 1 == 40
    assert (samples.values[1:] == -samples.values[:-1])[follows].all()
    played = (other[1:] - own[:-1]).argmax(axis=1)
    assert (played == samples.policies[:-1].argmax(axis=1))[follows].mean() > 0.8

    is_proven = np.abs(samples.search_values) == 1
    assert (samples.values == samples.search_values)[is_proven].mean() > 0.95
    assert all((rows(it) == rows(samples)).all() for it in copies(samples))


def test_the_eight_symmetries_turn_planes_and_policies_together() -> None:
    plain, all_eight = selfplay.load(GAMES), selfplay.load(GAMES, symmetries=True)
    grid = rows(plain).reshape(*plain.planes.shape[:3], 4)
    expected = [np.rot90(it, turns, (1, 2)) for it in (grid, grid[:, ::-1]) for turns in range(4)]
    found = np.split(rows(all_eight), 8)
    assert sorted(it.tobytes() for it in found) == sorted(it.tobytes() for it in expected)
    assert (found[0] == rows(plain)).all()
    assert (all_eight.values == np.tile(plain.values, 8)).all()


def test_files_are_joined() -> None:
    once, twice = selfplay.load(GAMES), selfplay.load(GAMES, str(GAMES))
    assert (rows(twice) == np.tile(rows(once), (2, 1))).all()


def test_an_oblong_board_has_four_symmetries_and_joins_no_other(tmp_path: Path) -> None:
    path = tmp_path / "oblong.games"
    options = ["--size", "12x10", "--games", "2", "--nodes", "100", "--out", str(path)]
    subprocess.run(["shisan", "selfplay", *options], check=True, capture_output=True)
    samples = selfplay.load(path, symmetries=True)
    assert samples.planes.shape == (4 * len(selfplay.load(path)), 10, 12, 3)
    with pytest.raises(ValueError, match=r"oblong\.games' holds freestyle on 12x10"):
        selfplay.load(GAMES, path)


def test_a_torn_file_loses_its_last_game_and_a_wrong_one_is_named(tmp_path: Path) -> None:
    path = tmp_path / "torn.games"
    path.write_bytes(GAMES.read_bytes()[:-5])
    assert 0 < len(selfplay.load(path)) < len(selfplay.load(GAMES))
    with pytest.raises(FormatError, match=r"renju\.sgf': it is not a file of self-play games"):
        selfplay.load(STORED / "renju.sgf")
