"""The pool of a Dask cluster. Only `--scheduler` imports this.

Workers need no shared disk. A unit names its quest by a token, and a worker that does not know the
token says so, and gets the quest, words and all, with its next unit.
"""

import contextlib
import functools
import logging
import pickle
import threading
import time
import uuid
import warnings
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from typing import Any

import distributed

from xword_cp.control import Stopped, Watch
from xword_cp.engine.parallel.race import Quest
from xword_cp.engine.parallel.units import Report, Unit, Worker
from xword_cp.errors import XwordError, quoted

CONNECT_SECONDS = 3
# A scheduler that has answered before may be busy, so it has longer.
SILENCE_SECONDS = 30
# How often the workers are counted.
CENSUS_SECONDS = 0.5
# A unit is this many times as long as a local one, or in a large cluster, that for each of so many
# workers. Then the scheduler sees a bounded number of units a second.
SLOWER, CROWD = 12, 50
# The quests that a worker keeps. Several users may share a cluster.
KEPT_QUESTS = 4

_workers: dict[str, Worker] = {}
_workers_lock = threading.Lock()


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, address: str) -> None:
        # What goes wrong is reported once, as an error, and not again in Dask's log.
        for handler in logging.getLogger("distributed").handlers:
            handler.setLevel(logging.CRITICAL)
        self.address = address
        connect = functools.partial(
            distributed.Client, address, timeout=CONNECT_SECONDS, set_as_default=False
        )
        try:
            with warnings.catch_warnings(action="ignore"):
                self.client = _within(CONNECT_SECONDS + 1, connect)
        except OSError:
            raise XwordError(
                f"no Dask scheduler answers at {quoted(address)}; `dask scheduler` starts one"
            ) from None
        except (ValueError, TypeError):
            raise XwordError(
                f"{quoted(address)} is not the address of a Dask scheduler, as in tcp://host:8786"
            ) from None

    def close(self) -> None:
        with contextlib.suppress(OSError):
            _within(CONNECT_SECONDS, self.client.close)

    @contextlib.contextmanager
    def pool(self, quest: Quest, watch: Watch) -> Iterator["_Pool"]:
        try:
            yield _Pool(self.client, quest, watch)
        except (OSError, CancelledError, distributed.client.ClosedClientError):
            raise XwordError(f"lost the Dask scheduler at {quoted(self.address)}") from None


class _Pool:
    def __init__(self, client: Any, quest: Quest, watch: Watch) -> None:
        self._client, self._watch, self._steps = client, watch, SLOWER * quest.tuning.unit_steps
        self._token = uuid.uuid4().hex
        self._strangers: list[str] = []
        self._size, self._counted_at = -1, -CENSUS_SECONDS
        # As a task, unlike scattered data, it survives the loss of every worker.
        with warnings.catch_warnings(action="ignore"):
            self._parcel = client.submit(bytes, packed(quest), key=f"xword-cp-words-{self._token}")

    @property
    def size(self) -> int:
        if time.monotonic() >= self._counted_at + CENSUS_SECONDS:
            if self._client.status != "running":
                raise ConnectionError
            threads = _within(SILENCE_SECONDS, self._client.nthreads)
            before, self._size = self._size, sum(threads.values())
            self._counted_at = time.monotonic()
            if before and not self._size:
                self._watch.notify("the cluster has no workers; waiting for one")
        return self._size

    @property
    def steps(self) -> int:
        return self._steps * max(CROWD, self._size) // CROWD

    def submit(self, unit: Unit) -> Future[Any]:
        parcel, where = None, {}
        if self._strangers:
            parcel = self._parcel
            where = {"workers": [self._strangers.pop()], "allow_other_workers": True}
        executor = self._client.get_executor(pure=False, **where)
        future: Future[Any] = executor.submit(do_unit, self._token, unit, parcel)
        return future

    def collect(self, done: Future[Any]) -> Report:
        if isinstance(error := done.exception(), distributed.KilledWorker):
            # Dask gives up on a task when several workers in a row have died with it.
            self._watch.notify("several Dask workers have died; their work is done again")
            return Report()
        if error:
            raise XwordError(
                f"a Dask worker failed with {error!r}; "
                "see that the scheduler and every worker have this release of xword-cp"
            )
        if isinstance(answer := done.result(), Report):
            return answer
        self._strangers.append(answer)
        return Report()


def do_unit(token: str, unit: Unit, parcel: bytes | None) -> Report | str:
    """On a worker: the unit's report, or the worker's address if it needs the parcel first."""
    with _workers_lock:
        worker = _workers.pop(token, None)
        if not worker:
            if not parcel:
                return str(distributed.get_worker().address)
            worker = Worker(pickle.loads(zlib.decompress(parcel)))
        _workers[token] = worker
        if len(_workers) > KEPT_QUESTS:
            del _workers[next(iter(_workers))]
    return worker.do(unit)


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Dask itself waits for ever on a port that accepts the connection and then says nothing."""
    try:
        return Watch(seconds).wait_for(call)
    except Stopped:
        raise TimeoutError from None


def packed(quest: Quest) -> bytes:
    lexicon = replace(quest.problem.lexicon, _derived={})  # Quicker to derive than to send.
    bare = replace(quest, problem=replace(quest.problem, lexicon=lexicon))
    return zlib.compress(pickle.dumps(bare), 1)
