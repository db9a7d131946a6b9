"""Collecting the notices that the API gives during one call."""

import contextlib
import logging
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def collected_notices() -> Iterator[list[str]]:
    """Yield a list that gets this thread's notices, and not those of a search beside it."""
    notices: list[str] = []
    thread = threading.get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                notices.append(record.msg)

    logger = logging.getLogger("xword_cp")
    collector = Collector()
    level = logger.level
    logger.addHandler(collector)
    logger.setLevel(logging.INFO)
    try:
        yield notices
    finally:
        logger.removeHandler(collector)
        logger.setLevel(level)
