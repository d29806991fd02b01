"""The engine's file of weights, as `src/eval/weights.rs` and `src/train/quantise.rs` define it."""

import struct
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from . import _games
from .boards import SIDES
from .cells import REGIONS

FEATURES, SUMMARY, HIDDEN = 64, 16, 32
FEATURE_ONE, ACTIVATION_ONE, WEIGHT_ONE, PRIOR_ONE = 64, 256, 1024, 64
OFFSET_REACH, OFFSETS = 6, 32
RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9}
#: The inputs and the outputs of each layer.
LAYERS = {
    "summary": (FEATURES, SUMMARY),
    "first": (FEATURES + 3 * SUMMARY, HIDDEN),
    "second": (HIDDEN, HIDDEN),
    "policy": (HIDDEN, FEATURES),
}
START = b"shisan network\n\0" + struct.pack("<I", 2)

#: Each by side. A layer's last row is its bias, and `outputs` are the value and its spreads.
#: `rows` lack the `bias`, which is part of the first half of each.
Numbers = dict[str, Tensor]


def _layer_type(name: str) -> np.dtype[np.void]:
    inputs, outputs = LAYERS[name]
    return np.dtype([("matrix", "<i2", (inputs // 2, outputs, 2)), ("bias", "<i4", outputs)])


HEAD = np.dtype(
    [(name, _layer_type(name)) for name in ("summary", "first", "second")]
    + [("value", "<i2", (1, HIDDEN)), ("policy", _layer_type("policy"))]
    + [("offsets", "<i2", (2, 1024)), ("spreads", "<i2", (2, HIDDEN))]
)


def offset_class(across: Tensor, down: Tensor) -> Tensor:
    """Offsets that are the same but for a symmetry share a class."""
    low, high = across.abs().minimum(down.abs()), across.abs().maximum(down.abs())
    return torch.where(high > OFFSET_REACH, 0, high * (high + 1) // 2 + low)


def _classes_in_file() -> Tensor:
    index = (torch.arange(1024) + 16 * 32 + 16) % 1024
    return offset_class(index % 32 - 16, index // 32 - 16)


def _header(rule: str) -> bytes:
    return struct.pack("<5I20x", RULE_CODES[rule], FEATURES, REGIONS, SUMMARY, HIDDEN)


def _sides_of(rule: str) -> list[int]:
    return [side for side, name in enumerate(SIDES) if name == rule]


@cache
def _row_counts() -> list[int]:
    return [len(traits) for _, traits, _ in _games.pattern_tables()]


def read(folder: Path) -> Numbers:
    """From a file `RULE.weights` for each rule."""
    counts = _row_counts()
    heads, rows = np.zeros(len(SIDES), HEAD), torch.zeros(len(SIDES), max(counts), FEATURES)
    for rule in RULE_CODES:
        path, sides = folder / f"{rule}.weights", _sides_of(rule)
        file = path.read_bytes()
        if not file.startswith(START + struct.pack("<I", zlib.crc32(file[24:])) + _header(rule)):
            raise ValueError(f"{path} is not a whole file of weights for {rule}, in version 2")
        heads[sides] = np.frombuffer(file, HEAD, len(sides), 64)
        start = 64 + len(sides) * HEAD.itemsize
        for side in sides:
            words = np.frombuffer(file, "<i2", counts[side] * FEATURES, start)
            rows[side, : counts[side]] = torch.tensor(words).view(-1, FEATURES) / FEATURE_ONE
            start += words.nbytes

    def floats(words: np.ndarray) -> Tensor:
        return torch.from_numpy(words.astype(np.float32))

    numbers = {"rows": rows - rows[:, :1], "bias": rows[:, :1, : FEATURES // 2]}
    for name in LAYERS:
        matrix = floats(heads[name]["matrix"]).mT.flatten(1, 2)
        bias = floats(heads[name]["bias"] - WEIGHT_ONE // 2) / ACTIVATION_ONE
        numbers[name] = torch.cat([matrix, bias[:, None]], 1) / WEIGHT_ONE
    outputs = np.concatenate([heads["value"], heads["spreads"]], 1)
    numbers["outputs"] = floats(outputs).mT / WEIGHT_ONE
    numbers["offsets"] = torch.zeros(len(SIDES), 2, OFFSETS)
    numbers["offsets"][:, :, _classes_in_file()] = floats(heads["offsets"]) / PRIOR_ONE
    return numbers


def write(numbers: Numbers, folder: Path) -> None:
    """Reverses `read`."""

    def whole(floats: Tensor, one: int, limit: int = 1 << 15) -> np.ndarray:
        integers = (floats.detach().cpu() * one).round()
        if not integers.abs().max() < limit:
            raise ValueError("training has diverged: a weight does not fit its integer")
        return integers.int().numpy()

    heads = np.zeros(len(SIDES), HEAD)
    for name in LAYERS:
        matrix, bias = numbers[name][:, :-1], numbers[name][:, -1]
        heads[name]["matrix"] = whole(matrix.unflatten(1, (-1, 2)).mT, WEIGHT_ONE)
        heads[name]["bias"] = whole(bias, ACTIVATION_ONE * WEIGHT_ONE, 1 << 30) + WEIGHT_ONE // 2
    heads["value"], heads["spreads"] = np.split(whole(numbers["outputs"].mT, WEIGHT_ONE), [1], 1)
    heads["offsets"] = whole(numbers["offsets"][:, :, _classes_in_file()], PRIOR_ONE)
    rows = whole(numbers["rows"], FEATURE_ONE).astype("<i2")
    rows[:, :, : FEATURES // 2] += whole(numbers["bias"], FEATURE_ONE)
    counts = _row_counts()
    for rule in RULE_CODES:
        tables = [rows[side, : counts[side]].tobytes() for side in _sides_of(rule)]
        checked = b"".join([_header(rule), heads[_sides_of(rule)].tobytes(), *tables])
        checksum = struct.pack("<I", zlib.crc32(checked))
        (folder / f"{rule}.weights").write_bytes(START + checksum + checked)
