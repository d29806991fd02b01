from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from shisan_teacher import distillation, files, schedule, teacher, weights
from shisan_teacher.__main__ import main
from shisan_teacher.boards import ON_GPU, WIDTHS, width_of

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "tests/stored/version1/selfplay.games"


@pytest.fixture(autouse=True)
def quick_planes(monkeypatch):
    """Triton's interpreter would take minutes over the positions of one game."""

    def planes_of(boards, dtype):
        bits = boards[:, :-1, None] >> torch.arange(64) % 4 & 1
        return bits.unflatten(1, (width_of(boards), -1)).to(dtype)

    if not ON_GPU:
        monkeypatch.setattr(teacher, "planes_of", planes_of)


def run(*words):
    main([str(word) for word in words])


def test_the_stages_lead_from_games_to_new_weights(tmp_path, monkeypatch):
    # Five steps a second, however busy the machine is.
    monkeypatch.setattr(schedule, "time", SimpleNamespace(monotonic=count(step=0.2).__next__))
    monkeypatch.setattr(distillation, "FIRST_BATCHES", 2)
    network, boards, out = (tmp_path / name for name in ("teacher", "boards", "out"))
    run("imitate", network, GAMES, "--seconds=1", "--batch=8", "--blocks=1", "--channels=16")
    run("practise", network, boards, "--seconds=50", "--batch=10", "--simulations=2")
    assert files.load(boards, "boards").keys() == WIDTHS.keys()
    sizes = ("--seconds=1", "--batch=1", "--lessons=50")
    run("distil", network, boards, ROOT / "assets", out, *sizes, "--rate=1")
    old, new = weights.read(ROOT / "assets"), weights.read(out)
    assert all((old[name] - new[name]).abs().max() > 0 for name in weights.LAYERS)


@pytest.mark.parametrize("content", [b"", b"some text\n", b"PK\x03\x04", b"shisan self-play\n"])
def test_another_file_is_neither_taken_for_a_teacher_nor_replaced(tmp_path, content):
    path = tmp_path / "mine"
    path.write_bytes(content)
    with pytest.raises(SystemExit, match="mine holds no parameters"):
        run("practise", path, tmp_path / "boards")
    with pytest.raises(SystemExit, match="mine exists"):
        run("imitate", path, GAMES)
    assert path.read_bytes() == content
