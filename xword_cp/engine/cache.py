"""Files that save work at start-up, and that can always be made again.

A file begins with a checksum of its content and its *key*, which stands for all that the content
was made from. So a stale or damaged file is never used, but passed over like a missing one.
"""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def key_of(facts: object, files: Iterable[Path]) -> str:
    """Digest some facts, and the contents of those `files` that exist."""
    digest = hashlib.sha256(repr(facts).encode())
    for path in filter(os.path.isfile, files):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


def paths(source: Path, name: str) -> Iterator[Path]:
    """Yield the places for a file: in the folder `source`, then in the user's cache folder."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, name)
        return
    yield source / "__pycache__" / name
    import platformdirs  # Most runs have found their file by now.

    yield Path(platformdirs.user_cache_dir("xword-cp"), name)


def read(places: Iterable[Path], key: str) -> bytes | None:
    """Give the content of the first sound file."""
    for path in places:
        with contextlib.suppress(OSError), path.open("rb") as file:
            checksum = file.read(_CHECKSUM_BYTES)
            content = file.read()
            if checksum == _checksum(key, content):
                return content
    return None


def write(places: Iterable[Path], key: str, content: bytes) -> bool:
    """Write the file, whole or not at all, in the first place that allows it. Say if one did."""
    for path in places:
        draft = path.with_name(f".{os.urandom(8).hex()}.part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(key, content) + content)
            draft.replace(path)
            return True
        except OSError:
            with contextlib.suppress(OSError):
                draft.unlink()
    return False


def _checksum(key: str, content: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(content)
    return digest.digest()
