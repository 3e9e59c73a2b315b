"""A package that the Go program carries."""


def area(width: float, height: float) -> float:
    return width * height
