"""A convolution, its bias, a residual and the rectifier in one pass over memory."""

from typing import Any

import torch
from torch import Tensor

from .boards import ON_GPU

ONES = (1, 1)


def _padding(kernel: Tensor) -> tuple[int, int]:
    return kernel.shape[2] // 2, kernel.shape[3] // 2


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, kernel: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
        geometry = (ONES, _padding(kernel), ONES, 1)
        if skip is None:
            out = torch.cudnn_convolution_relu(x, kernel, bias, *geometry)
        else:
            out = torch.cudnn_convolution_add_relu(x, kernel, skip, 1, bias, *geometry)
        ctx.save_for_backward(x, kernel, out)
        return out

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, kernel, out = ctx.saved_tensors
        gradient = torch.ops.aten.threshold_backward(gradients[0], out, 0)
        geometry = (ONES, _padding(kernel), ONES, False, (0, 0), 1)
        wanted = ctx.needs_input_grad
        parts = torch.ops.aten.convolution_backward(
            gradient, x, kernel, kernel.shape[:1], *geometry, wanted[:3]
        )
        return (*parts, gradient if wanted[3] else None)


def convolve(x: Tensor, kernel: Tensor, bias: Tensor, skip: Tensor | None = None) -> Tensor:
    """`kernel` is by output, row, column and input."""
    kernel = kernel.permute(0, 3, 1, 2)
    if ON_GPU:
        fused: Tensor = _Fused.apply(x, kernel, bias, skip)
        return fused
    sums = torch.conv2d(x, kernel, bias, padding=_padding(kernel))
    return (sums if skip is None else sums + skip).relu()
