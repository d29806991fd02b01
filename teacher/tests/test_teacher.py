import pytest
import torch

from shisan_teacher.boards import DEVICE
from shisan_teacher.convolution import convolve
from shisan_teacher.learner import Learner, orthogonal
from shisan_teacher.lessons import Lessons, Store
from shisan_teacher.patterns import planes_of
from shisan_teacher.teacher import Teacher
from test_student import boards_of


def test_the_planes_show_what_a_stone_would_make():
    board = torch.zeros(1, 226, dtype=torch.uint8, device=DEVICE)
    # The opponent has three on a rising diagonal, in renju with White to move.
    board[0, [9 * 15 + 5, 8 * 15 + 6, 7 * 15 + 7]], board[0, -1] = 2, 3
    planes = planes_of(board, torch.float32).view(15, 15, 8, 8).cpu()
    assert planes[:, :, :, 5].nonzero().tolist() == [[6, 8, 7], [10, 4, 7]]
    assert planes[:, :, :, 4].sum() == 4
    assert planes[7, 7, :, 7].tolist() == [0, 1, 0, 0, 1, 0, 1, 0]
    assert planes[7, 7, :, :7].sum() == 0


def test_a_convolution_has_the_values_and_gradients_of_its_parts():
    torch.manual_seed(1)
    x, skip = (torch.randn(4, 15, 15, 16, device=DEVICE).permute(0, 3, 1, 2) for _ in range(2))
    kernel, bias = torch.randn(16, 3, 3, 16, device=DEVICE) / 12, torch.randn(16, device=DEVICE)
    inputs = [it.requires_grad_() for it in (x, kernel, bias, skip)]
    plain = (torch.conv2d(x, kernel.permute(0, 3, 1, 2), bias, padding=1) + skip).relu()
    results = [
        [it, *torch.autograd.grad(it.square().sum(), inputs)] for it in (convolve(*inputs), plain)
    ]
    for ours, theirs in zip(*results, strict=True):
        assert (ours - theirs).norm() < 0.01 * theirs.norm()


def test_singular_values_that_lie_far_apart_come_near_one():
    torch.manual_seed(1)
    matrices = torch.randn(2, 16, 144) * torch.logspace(0, -2, 16)[:, None]
    values = torch.linalg.svdvals(orthogonal(matrices))
    assert 0.6 < values.min() <= values.max() < 1.1


def test_a_symmetry_moves_the_policy_with_the_board():
    boards = boards_of(3, 15, 16)
    turned = Lessons(boards, boards[:, :-1], torch.zeros(16)).turned()
    assert turned.policies.equal(turned.boards[:, :-1])
    assert (turned.boards[:, -1] == 3).all()
    assert not turned.boards.equal(boards)


def test_a_full_store_drops_its_oldest():
    store, boards = Store(15, 5), boards_of(0, 15, 4)
    for first in (0.0, 4.0):
        store.add(Lessons(boards, boards[:, :-1], first + torch.arange(4, device=DEVICE)))
    assert set(store.draw(200).win_rates.tolist()) == {3, 4, 5, 6, 7}


def test_a_teacher_learns_two_lessons_and_is_saved_whole(tmp_path):
    torch.manual_seed(1)
    boards, teacher = boards_of(0, 15, 2), Teacher(1, 16)
    lessons = Lessons(boards, 0 * boards[:, :-1], torch.tensor([0.9, 0.9], device=DEVICE))
    before, learner = lessons.losses(*teacher(boards))[0], Learner(teacher)
    for _ in range(12):
        learner.step(lessons, 0.2)
    teacher.save(tmp_path / "teacher")
    after = lessons.losses(*Teacher.load(tmp_path / "teacher")(boards))[0]
    assert after == lessons.losses(*teacher(boards))[0]
    assert after < before / 2


def test_a_later_version_is_refused(tmp_path):
    torch.save({"version": 2}, tmp_path / "teacher")
    with pytest.raises(ValueError, match="format version 1"):
        Teacher.load(tmp_path / "teacher")
