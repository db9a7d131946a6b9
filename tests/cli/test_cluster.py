"""`--scheduler`, on a real Dask cluster on loopback, against the run on one core."""

import os
import socket
import sys
from concurrent.futures import Future
from types import SimpleNamespace

import distributed
import pytest

from support import KILL, sample, solutions, spawn, write
from xword_cp.engine.parallel import cluster

OPEN_GRID = "00000/00000/00000/00000"

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Its workers are processes in a full run, and threads of this one in a quick run."""
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=sample(False, True),
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def on_cluster(client):
    client.wait_for_workers(2)
    return "--scheduler", client.scheduler.address


def test_a_cluster_counts_and_a_worker_gets_the_words_once(cli, client, on_cluster, common_words):
    def words_fetched(dask_worker):
        fetched = [key for entry in dask_worker.transfer_incoming_log for key in entry["keys"]]
        return sum("words" in key for key in fetched)

    def units_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    arguments, before = ("count", common_words, write("grid.txt", OPEN_GRID)), units_done()
    assert cli(*arguments, *on_cluster).out == cli(*arguments, "--jobs", 1).out
    assert units_done() > before + 4
    assert max(client.run(words_fetched).values()) <= 1


@pytest.mark.slow
def test_a_worker_of_another_release_is_named_as_such(cli, on_cluster, ring, monkeypatch):
    monkeypatch.setattr(cluster, "_release", lambda: bytes(32))
    ran = cli("count", *ring, *on_cluster)
    assert (ran.code, "another release of xword-cp" in ran.err) == (2, True)


def test_a_scheduler_of_another_version_is_not_a_bad_address(cli, ring, monkeypatch):
    def mismatch(*arguments, **options):
        raise TypeError("Scheduler.identity() got an unexpected keyword argument 'n_workers'")

    monkeypatch.setattr(distributed, "Client", mismatch)
    assert "the same releases" in cli("count", *ring, "--scheduler", "127.0.0.1:1").err
    assert "is not the address" in cli("count", *ring, "--scheduler", "nonsense://x").err


def test_a_unit_that_always_kills_its_workers_ends_the_run(cli, on_cluster, ring, monkeypatch):
    def killing(self, query, unit):
        future = Future()
        future.set_exception(distributed.KilledWorker("unit", SimpleNamespace(address="w"), 3))
        return future

    monkeypatch.setattr(cluster.Cluster, "submit", killing)
    ran = cli("count", *ring, *on_cluster)
    assert (ran.code, "keeps killing its Dask workers" in ran.err) == (2, True)


def test_solve_and_batch_write_the_fills_of_one_core(cli, on_cluster, common_words):
    arguments = common_words, write("grids/x.txt", "000/000/00t"), "all", "--include", "cat"
    cli("solve", *arguments, "--jobs", 1, "--out", "whole")
    expected = sorted(solutions("whole").values())
    assert cli("solve", *arguments, *on_cluster, "--checkpoint", "run.ck").code == 0
    assert sorted(solutions().values()) == expected
    assert cli("batch", common_words, "grids", *arguments[2:], *on_cluster).code == 0
    assert sorted(solutions("Solutions/x").values()) == expected


@pytest.mark.slow
def test_a_worker_that_is_killed_costs_no_fill(cli, client, on_cluster, common_words):
    arguments = "solve", common_words, write("grid.txt", "000/000/00t"), "all"
    cli(*arguments, "--jobs", 1, "--out", "whole")
    victim = next(iter(client.run(os.getpid).values()))
    # The run cannot end before the kill, since its fills are more than a pipe holds.
    with spawn(*arguments, *on_cluster, "--out", "-") as process:
        first = process.stdout.readline()
        os.kill(victim, KILL)
        fills = (first + process.stdout.read() + "\n").split("\n\n")[:-1]
        assert process.wait(120) == 0
    assert sorted(f"{fill}\n" for fill in fills) == sorted(solutions("whole").values())


@pytest.mark.slow
@pytest.mark.parametrize("accepts", [False, True])
def test_an_unreachable_scheduler_is_an_error_that_clears_nothing(cli, ring, accepts):
    cli("solve", *ring)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if accepts:
            unused.listen()
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        prelude = "from xword_cp.engine.parallel import cluster; cluster.CONNECT_SECONDS = 0.1"
        with spawn("solve", *ring, "--scheduler", address, prelude=prelude) as process:
            err = process.communicate(timeout=60)[1]
    assert (process.returncode, len(solutions()), err.count("\n")) == (2, 1, 1)
    assert err.startswith(f"error: no Dask scheduler answers at '{address}'")


def test_without_dask_the_error_says_how_to_get_it(cli, ring, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "xword_cp.engine.parallel.cluster", raising=False)
    ran = cli("count", *ring, "--scheduler", "127.0.0.1:1")
    assert ran.code == 2
    assert "pip install '.[cluster]'" in ran.err


def test_a_cluster_designs_a_dense_grid(cli, client, on_cluster, clock_of_steps, monkeypatch):
    def each(self, function, shared, turns, deadline, real=cluster.Cluster.each):
        answers = real(self, function, shared, turns, deadline)
        clock_of_steps.advance(0.2)  # Work in other processes does not move this one's clock.
        return answers

    monkeypatch.setattr(cluster.Cluster, "each", each)

    def tasks_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = tasks_done()
    options = "--style", "dense", "--size", "5", "--want", write("want.txt", "zelda"), "--json"
    ran = cli("design", "daily", *options, "--time-limit", "2", *on_cluster)
    assert ran.json["placed"] == [["zelda"]]
    assert tasks_done() > before + 2
