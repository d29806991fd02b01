"""Reading the files that users name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from ._native import FormatError

StrPath: TypeAlias = str | os.PathLike[str]

CHUNK = 1 << 20


def read(path: StrPath, limit_mib: int) -> bytes:
    """Read a whole file, or pipe, unless it is larger than the limit."""
    chunks: list[bytes] = []
    with Path(path).open("rb") as file:
        is_large = os.fstat(file.fileno()).st_size > limit_mib * CHUNK
        while not is_large and (chunk := file.read(CHUNK)):
            chunks.append(chunk)
            is_large = len(chunks) > limit_mib
    if is_large:
        raise FormatError(f"it is larger than the limit of {limit_mib} MiB")
    return b"".join(chunks)


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Add the file's name to what is said against it."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{os.fspath(path)!r}: {error}") from None
