from pathlib import Path

import pytest
import torch

from shisan_teacher import _games, weights
from shisan_teacher.boards import DEVICE, SIDES, WIDTHS, log_priors
from shisan_teacher.cells import cells_and_pools
from shisan_teacher.fitting import emphasis
from shisan_teacher.patterns import links_of, tables
from shisan_teacher.student import Student, evaluate

ASSETS = Path(__file__).parents[2] / "assets"


def boards_of(side, width, count):
    roots = torch.zeros(count, width**2 + 1, dtype=torch.uint8)
    games = _games.Class([SIDES[side]] * count, width, 1, None, 1)
    games.step(torch.zeros(roots.shape).numpy(), roots.numpy())
    found = torch.from_numpy(_games.scout(roots.numpy(), 1)).view(-1, width**2 + 1)
    found = found[found[:, -1] == side]
    return found[:: len(found) // count][:count].to(DEVICE)


def test_weights_are_written_as_they_were_read(tmp_path):
    weights.write(Student(weights.read(ASSETS)).numbers(), tmp_path)
    for rule in weights.RULE_CODES:
        name = f"{rule}.weights"
        assert (tmp_path / name).read_bytes() == (ASSETS / name).read_bytes()


def test_weights_of_another_rule_are_refused(tmp_path):
    (tmp_path / "freestyle.weights").write_bytes((ASSETS / "renju.weights").read_bytes())
    with pytest.raises(ValueError, match="not a whole file of weights for freestyle"):
        weights.read(tmp_path)


@pytest.mark.parametrize(("width", "sides"), WIDTHS.items())
def test_the_student_agrees_with_the_engine(width, sides):
    boards = torch.stack([boards_of(side, width, 4) for side in range(sides)])
    outputs = evaluate(Student(weights.read(ASSETS)).numbers(), boards)
    answers = [_games.engine_answer(bytes(board.tolist())) for board in boards.flatten(0, 1)]
    answers = torch.tensor(answers, device=DEVICE).view_as(boards)
    torch.testing.assert_close(outputs.values, answers[:, :, -1], atol=0.06, rtol=0.02)
    ours, theirs = (log_priors(it, boards).exp() for it in (outputs.priors, answers[:, :, :-1]))
    torch.testing.assert_close(ours, theirs, atol=0.04, rtol=0)


def test_a_policy_counts_more_where_the_value_is_too_low_and_does_not_pull_the_value():
    counts = emphasis(torch.zeros(3, requires_grad=True), torch.tensor([0.2, 0.5, 0.7]))
    torch.testing.assert_close(counts / counts[1], torch.tensor([1.0, 1.0, 5.0]))
    assert not counts.requires_grad


def test_the_kernels_of_the_cells_have_the_gradients_of_plain_sums():
    torch.manual_seed(1)
    links = links_of(boards_of(2, 15, 2))
    rows = torch.randn(tables().links.numel(), 64, device=DEVICE, requires_grad=True)
    biases = (-torch.rand(2, 64, device=DEVICE)).requires_grad_()
    cells = ((rows[links] * (links > 0)[..., None]).sum(2) + biases[:, None]).relu()
    plain = (cells, cells.view(2, 3, 5, 3, 5, 64).sum((2, 4)).flatten(1, 2))
    fused = [it.float() for it in cells_and_pools(links, 15, rows, biases)]
    slopes = [torch.randn_like(it).bfloat16().float() for it in plain]
    torch.testing.assert_close(fused, plain, atol=1e-3, rtol=0.01)
    ours, theirs = (torch.autograd.grad(it, (rows, biases), slopes) for it in (fused, plain))
    torch.testing.assert_close(ours, theirs, atol=1e-3, rtol=1e-3)
