"""Counts inside sentences."""


def counted(count: float, one: str, many: str = "") -> str:
    """`1 card`, `1,200 cards`"""
    return f"{count:,.0f} {one if count == 1 else many or one + 's'}"
