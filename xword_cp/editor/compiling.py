"""Whether the API is compiling, which the page asks with each ping."""

import logging

_LOGGER = logging.getLogger("xword_cp.compiling")


class Compilation(logging.Handler):
    """`expected_seconds` is about how long the compilation under way takes; 0 if there is none."""

    expected_seconds = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.expected_seconds = vars(record)["expected_seconds"]

    def follow(self) -> None:
        _LOGGER.addHandler(self)

    def close(self) -> None:
        _LOGGER.removeHandler(self)
        super().close()
