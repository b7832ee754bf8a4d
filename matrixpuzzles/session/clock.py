"""The player's clock."""

import time


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._started is None else time.monotonic() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = time.monotonic()

    def pause(self) -> None:
        self._banked, self._started = self.seconds, None

    def reset(self) -> None:
        self._banked, self._started = 0.0, time.monotonic() if self.is_running else None
