"""Collecting the notices that the API gives during one call."""

import contextlib
import logging
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def listening(hear: Callable[[str], object]) -> Iterator[None]:
    """Hand each notice to `hear`."""

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            hear(record.msg)

    logger, listener = logging.getLogger("xword_cp"), Listener()
    level = logger.level
    logger.addHandler(listener)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(listener)
        logger.setLevel(level)
