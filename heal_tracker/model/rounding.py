"""Whole-number division that rounds up, as most of the games' rules do."""


def divide_up(amount: int, divisor: int) -> int:
    """Exact at any size, which `math.ceil(amount / divisor)` is not."""
    return (amount + divisor - 1) // divisor
