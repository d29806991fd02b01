"""The teacher's file, and that of the boards from its games."""

from pathlib import Path
from typing import Any

import torch

VERSION = 1


def save(path: Path, kind: str, content: dict[Any, torch.Tensor]) -> None:
    """Replaces the file in one step."""
    draft = path.with_name(path.name + ".part")
    torch.save({"version": VERSION, kind: content}, draft)
    draft.replace(path)


def load(path: Path, kind: str) -> dict[Any, torch.Tensor]:
    """Reads what `save` wrote, into the processor's memory."""
    refusal = ValueError(f"{path} holds no {kind} of format version {VERSION}")
    with path.open("rb") as file:
        try:
            saved = torch.load(file, map_location="cpu")
        # A foreign file makes the unpickler fail in many ways.
        except Exception as error:
            raise refusal from error
    if not isinstance(saved, dict) or saved.get("version") != VERSION or kind not in saved:
        raise refusal
    return dict(saved[kind])
