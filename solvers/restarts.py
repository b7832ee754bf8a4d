"""When to start a search again."""


def luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: run lengths that are never much worse than the best fixed one.

    It counts from 1, and keeps to what a kernel can compile.
    """
    while True:
        span = 1
        while span < index:
            span = 2 * span + 1
        if span == index:
            return (span + 1) // 2
        index -= span // 2
