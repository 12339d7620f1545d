"""Turns Ctrl-C and SIGTERM into a stop that the games can end on."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from analyzer.engine.play import Stop


@contextmanager
def stopping_on_signals(stop: Stop) -> Iterator[None]:
    """Ctrl-C and SIGTERM end the games in good order. A second one does not wait."""

    def handle(*_: object) -> None:
        if stop:
            raise KeyboardInterrupt
        stop.set()

    # A handler that was set from C shows as None, and could not be put back.
    numbers = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) is not None]
    in_main = threading.current_thread() is threading.main_thread()
    earlier = {number: signal.signal(number, handle) for number in numbers if in_main}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
