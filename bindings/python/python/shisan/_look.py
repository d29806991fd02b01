"""What the pictures of a board share. Lengths are in cells, and colours are red, green, blue."""

WOOD = (222, 184, 115)
FELT = (84, 166, 112)
INK = (40, 32, 20)
MARK = (214, 48, 36)
STONES = {"black": (24, 24, 24), "white": (250, 250, 246)}

STONE_RADIUS = 0.45
LAST_MOVE_RADIUS = 0.13
CROSS_REACH = 0.2


def grid_lines(side: int, has_squares: bool) -> list[float]:
    """Say where the lines run, from the middle of the first cell: around cells or through them."""
    return [line - 0.5 for line in range(side + 1)] if has_squares else [*range(side)]
