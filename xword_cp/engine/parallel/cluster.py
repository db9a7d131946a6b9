"""The executor of a Dask cluster. Only a job with a scheduler's address imports this.

Workers need no shared disk. A unit names its query by a token, and a worker that does not know the
token says so, and gets the query, words and all, with its next unit.
"""

import contextlib
import functools
import hashlib
import pickle
import time
import uuid
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from pathlib import Path
from typing import Any, TypeVar

import distributed
import distributed.versions

from xword_cp.control import POLL_SECONDS, Deadline, Stopped, notice
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import Lexicon, Memo
from xword_cp.engine.parallel.units import Advance, Unit, Worker
from xword_cp.engine.query import Query
from xword_cp.errors import ClusterError
from xword_cp.messages import quoted

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Answer = TypeVar("Answer")

# A scheduler answers at once or not at all, so a wrong address is soon reported.
CONNECT_SECONDS = 3
# A scheduler that has answered before may be busy, so it has longer.
SILENCE_SECONDS = 30
# Workers may come and go, so they are counted this often.
CENSUS_SECONDS = 0.5
# A unit is this many times as long as a local one, since it costs far more to hand over.
SLOWER = 12
# With more workers than this, units grow in proportion. Dask's scheduler then sees a bounded number
# of units a second.
MANY_WORKERS = 50
# Dask gives a unit up when several workers in a row have died with it. We submit it this many times
# in all, since the workers may have died of something else.
TRIES = 2

_SAME_RELEASES = "see that every machine has the same releases of xword-cp and Dask"
# On a worker: the last few queries, by token, since several users may share a cluster.
_queries = Memo()


class Cluster:
    """A connection to Dask's scheduler, for one query at a time."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect(address)
        self._query: Query | None = None
        self._shared: object = None
        self._lacking_query: list[str] = []  # The addresses of workers that have asked for it.
        self._deaths: Counter[object] = Counter()
        self._size: int = -1  # Not counted yet.
        self._counted_at = -CENSUS_SECONDS

    @property
    def size(self) -> int:
        if time.monotonic() >= self._counted_at + CENSUS_SECONDS:
            with self._explained():
                if self._client.status != "running":
                    raise ConnectionError
                threads = _within(SILENCE_SECONDS, self._client.nthreads)
            before = self._size
            self._size = sum(threads.values())
            self._counted_at = time.monotonic()
            if before and not self._size:
                notice("the cluster has no workers; waiting for one")
        return self._size

    @property
    def slowness(self) -> int:
        return SLOWER * max(MANY_WORKERS, self._size) // MANY_WORKERS

    def submit(self, query: Query, unit: Unit) -> Future[Any]:
        with self._explained():
            if query is not self._query:
                self._query = query
                self._token = uuid.uuid4().hex
                if query.show_model and query.needs_model:
                    notice("the models are built on the cluster's workers, so they are not shown")
                # As a task, unlike scattered data, it survives the loss of every worker.
                with warnings.catch_warnings(action="ignore"):
                    key = f"xword-cp-words-{self._token}"
                    self._packed = self._client.submit(bytes, pack(query), key=key)
            packed = None
            where = {}
            if self._lacking_query:
                packed = self._packed
                where = {"workers": [self._lacking_query.pop()], "allow_other_workers": True}
            executor = self._client.get_executor(pure=False, **where)
            future: Future[Any] = executor.submit(do_unit, self._token, unit, packed)
        return future

    def collect(self, unit: Unit, done: Future[Any]) -> Advance:
        with self._explained():
            error = done.exception()
        if isinstance(error, distributed.KilledWorker):
            self._deaths[unit.path] += 1
            if self._deaths[unit.path] == TRIES:
                raise ClusterError(
                    "one part of the search keeps killing its Dask workers; see their logs, "
                    "and whether they have enough memory"
                )
            notice("several Dask workers have died; their work is done again")
        elif error:
            raise ClusterError(f"a Dask worker failed with {error!r}; {_SAME_RELEASES}")
        else:
            answer = done.result()
            if isinstance(answer, Advance):
                return answer
            self._lacking_query.append(answer)
        return Advance()

    def each(
        self,
        function: Callable[[Shared, Task, Deadline], Answer],
        shared: Shared,
        tasks: Sequence[Task],
        deadline: Deadline,
    ) -> list[Answer]:
        """Call a function with each task on the workers, which get what is `shared` only once."""
        with self._explained():
            if shared is not self._shared:
                self._shared = shared
                with warnings.catch_warnings(action="ignore"):
                    self._on_workers = self._client.submit(_unpacked, _packed(shared), pure=False)
            executor = self._client.get_executor(pure=False)
            futures = [executor.submit(_call, function, self._on_workers, task) for task in tasks]
            while wait(futures, POLL_SECONDS).not_done:
                deadline.check()
            if error := next(filter(None, (future.exception() for future in futures)), None):
                raise ClusterError(f"a Dask worker failed with {error!r}; {_SAME_RELEASES}")
        return [future.result() for future in futures]

    def close(self) -> None:
        with contextlib.suppress(OSError):
            _within(CONNECT_SECONDS, self._client.close)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn the many ways in which Dask loses a connection into one error."""
        try:
            yield
        except (OSError, CancelledError, distributed.client.ClosedClientError):
            raise ClusterError(f"lost the Dask scheduler at {quoted(self._address)}") from None


def _connect(address: str) -> Any:
    try:
        _, port = distributed.comm.get_address_host_port(address)
        if not 0 < port < 2**16:
            raise ValueError(port)
    except (ValueError, TypeError):
        cause = "is not the address of a Dask scheduler, as in tcp://host:8786"
        raise ClusterError(f"{quoted(address)} {cause}") from None
    distributed.versions.get_versions()  # Connecting would import these libraries, on the clock.
    connect = functools.partial(
        distributed.Client, address, timeout=CONNECT_SECONDS, set_as_default=False
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            return _within(CONNECT_SECONDS + 1, connect)
    except OSError:
        cause = f"no Dask scheduler answers at {quoted(address)}; `dask scheduler` starts one"
    except Exception as error:
        cause = f"the Dask scheduler at {quoted(address)} failed with {error!r}; {_SAME_RELEASES}"
    raise ClusterError(cause)


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Make a call of Dask's, or raise `TimeoutError`.

    Dask itself waits for ever on a port that accepts the connection and then says nothing.
    """
    try:
        return Deadline(seconds).wait_for(call)
    except Stopped:
        raise TimeoutError from None


def pack(query: Query) -> bytes:
    """Pack the words, slots and rules. Deriving the problem is quicker than sending it."""
    problem = query.problem
    lexicon, shelves = problem.overlay.lexicon, problem.overlay.shelves.values()
    words = [word for shelf in shelves for word in shelf.words[: shelf.listed]]
    scores = {word: lexicon.scores[word] for word in words}
    ties = {word: lexicon.tie_by_word[word] for word in words} if lexicon.ties else None
    clues = {word: lexicon.clues[word] for word in words if word in lexicon.clues}
    asked = {
        "tuning": query.tuning,
        "seed": query.seed,
        "goal": query.goal,
        "limit": query.limit,
        "resumable": query.resumable,
        "by_score": query.by_score,
        "hint": query.hinted_letters,
    }
    return _packed((scores, clues, ties, problem.slots, problem.rules, asked))


def _packed(value: object) -> bytes:
    return _release() + zlib.compress(pickle.dumps(value), level=1)


def _unpacked(packed: bytes) -> Any:
    if not packed.startswith(_release()):
        raise RuntimeError("it has another release of xword-cp")
    return pickle.loads(zlib.decompress(packed[len(_release()) :]))


def _call(
    function: Callable[[Shared, Task, Deadline], Answer], shared: Shared, task: Task
) -> Answer:
    """On a worker, where nothing can cut a task short."""
    return function(shared, task, Deadline())


def do_unit(token: str, unit: Unit, packed: bytes | None) -> Advance | str:
    """On a worker: do the unit, or return the worker's address if it needs the query first."""

    def unpack() -> tuple[Worker, Query]:
        if packed is None:
            raise _UnknownQuery
        scores, clues, ties, slots, rules, asked = _unpacked(packed)
        lexicon = Lexicon(scores, clues, ties and (lambda words, _: [ties[word] for word in words]))
        return Worker(Deadline()), Query(problem_of(lexicon, slots, rules), **asked)

    try:
        worker, query = _queries.get(token, unpack)
    except _UnknownQuery:
        return str(distributed.get_worker().address)
    return worker.do(query, unit)


class _UnknownQuery(Exception):
    """This worker does not know the query."""


@functools.cache
def _release() -> bytes:
    """Digest the engine's source, since two releases may number the words differently."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(path.read_text("utf-8") for path in sources).encode()).digest()
