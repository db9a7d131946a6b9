"""`--scheduler`, on a real Dask cluster on loopback, against the run on one core."""

import os
import signal
import socket
import sys
from pathlib import Path

import distributed
import pytest

from bench.contenders import warm_up
from support import solutions, spawn, wait_until, write

OPEN_GRID = "00000/00000/00000/00000"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    warm_up()
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def on_cluster(client):
    client.wait_for_workers(2)
    return "--scheduler", client.scheduler.address


def units_done(client):
    """By worker."""
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_every_worker_counts_and_gets_the_words_once(cli, client, on_cluster, common_words):
    def parcels(dask_worker):
        fetched = [key for entry in dask_worker.transfer_incoming_log for key in entry["keys"]]
        return [key for key in fetched if "words" in key]

    arguments = "count", common_words, write("grid.txt", OPEN_GRID)
    before = units_done(client)
    assert cli(*arguments, *on_cluster).out == cli(*arguments, "--jobs", 1).out
    assert all(done > before[worker] + 2 for worker, done in units_done(client).items())
    assert sorted(map(len, client.run(parcels).values())) in ([0, 1], [0, 0])


def test_solve_and_batch_write_the_fills_of_one_core(cli, on_cluster, common_words):
    arguments = common_words, write("grids/x.txt", "000/000/00t"), "all", "--include", "cat"
    cli("solve", *arguments, "--jobs", 1, "--out", "whole")
    expected = sorted(solutions("whole").values())
    assert cli("solve", *arguments, *on_cluster, "--checkpoint", "run.ck").code == 0
    assert sorted(solutions().values()) == expected
    assert cli("batch", common_words, "grids", *arguments[2:], *on_cluster).code == 0
    assert sorted(solutions("Solutions/x").values()) == expected


def test_a_worker_that_is_killed_costs_no_fill(cli, client, on_cluster, common_words):
    arguments = "solve", common_words, write("grid.txt", "000/000/00t"), "all"
    cli(*arguments, "--jobs", 1, "--out", "whole")
    victim = next(iter(client.run(os.getpid).values()))
    with spawn(*arguments, *on_cluster) as process:
        wait_until(Path("Solutions/sol1.txt").exists)
        os.kill(victim, signal.SIGKILL)
        written = len(solutions())
        assert process.wait(120) == 0
    assert written < len(solutions("whole"))
    assert sorted(solutions().values()) == sorted(solutions("whole").values())


@pytest.mark.parametrize("accepts", [False, True])
def test_an_unreachable_scheduler_is_an_error_that_clears_nothing(cli, ring, accepts):
    cli("solve", *ring)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if accepts:
            unused.listen()
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with spawn("solve", *ring, "--scheduler", address) as process:
            err = process.communicate(timeout=60)[1]
    assert (process.returncode, len(solutions()), err.count("\n")) == (2, 1, 1)
    assert err.startswith(f"error: no Dask scheduler answers at '{address}'")


def test_without_dask_the_error_says_how_to_get_it(cli, ring, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "xword_cp.engine.parallel.cluster", raising=False)
    ran = cli("count", *ring, "--scheduler", "127.0.0.1:1")
    assert ran.code == 2
    assert "pip install '.[cluster]'" in ran.err
