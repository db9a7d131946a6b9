"""Stop with advice if xword-cp cannot be installed for the Python that runs this.

Make runs it before it builds an environment, so it must itself work on Python 3.6, which some
lab machines still call `python3`. That is why its annotations are in quotes.
"""

import platform
import sys

OLDEST = (3, 11)
# OR-Tools has no wheel for a later one.
NEWEST = (3, 14)
# The last Numba with wheels for Intel Macs has none for a later one.
NEWEST_ON_INTEL_MAC = (3, 13)


def refusal(version: "tuple[int, int]", system: str, machine: str) -> "str | None":
    """Say why a version of Python will not do on a platform, or return None if it will."""
    if system == "darwin" and machine == "x86_64":
        subject, newest = "on an Intel Mac, xword-cp", NEWEST_ON_INTEL_MAC
    else:
        subject, newest = "xword-cp", NEWEST
    if OLDEST <= version <= newest:
        return None
    return (
        f"{subject} needs Python {_dotted(OLDEST)} to {_dotted(newest)}, "
        f"and this is {_dotted(version)}: try make PYTHON=python{_dotted(newest)}"
    )


def _dotted(version: "tuple[int, int]") -> str:
    major, minor = version
    return f"{major}.{minor}"


if __name__ == "__main__":
    sys.exit(refusal(sys.version_info[:2], sys.platform, platform.machine()))
