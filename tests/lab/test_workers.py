"""One seed gives the same results wherever the games are played."""

import logging
import os
import socket
import subprocess
import sys
import time

import dask
import psutil
import pytest
from distributed import Client, LocalCluster

from pipsmith import PipsmithError
from pipsmith.lab import running, simulate, workers

pytestmark = pytest.mark.slow

LOOPBACK = "127.0.0.1"
ON_THE_RULES = {"games": 2000, "seed": 1, "rank": 1}
IN_A_KERNEL = {"games": 20_000, "seed": 1, "bots": "casual,random", "rotate": True}


def local_cluster(**how):
    pages = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), f"{LOOPBACK}:0")
    quiet = {"silence_logs": logging.CRITICAL, "scheduler_kwargs": {"dashboard": False}}
    return LocalCluster(host=LOOPBACK, threads_per_worker=1, **pages, **quiet, **how)


def test_threads_give_what_one_core_gives():
    many = simulate("lockin", workers=3, **IN_A_KERNEL)
    assert many._workers == "3 threads"
    assert many.to_dict() == simulate("lockin", workers=1, **IN_A_KERNEL).to_dict()


def test_processes_give_what_one_core_gives_even_for_a_bot_with_no_module():
    how = ON_THE_RULES | {"bots": lambda state, random: random.choice(state.legal_moves())}
    many = simulate("crib", workers=2, **how)
    assert many._workers == "2 processes"
    assert many.to_dict() == simulate("crib", workers=1, **how).to_dict()


def test_other_processes_play_the_edition_named():
    how = {"games": 400, "seed": 1, "bots": "random", "edition": 2}
    many = simulate("lockwork", workers=2, **how)
    assert (many._workers, many.edition) == ("2 processes", 2)
    assert many.to_dict() == simulate("lockwork", workers=1, **how).to_dict()


def test_a_process_that_dies_is_reported():
    parent = os.getpid()

    def fatal(state):
        return "keep" if os.getpid() == parent else os._exit(1)

    with pytest.raises(PipsmithError, match="A worker process died"):
        simulate("crib", workers=2, bots=fatal, **ON_THE_RULES)


@pytest.mark.parametrize("busy", [False, True])
def test_workers_end_when_their_parent_is_killed(busy):
    code = f"""
import time
from pipsmith.lab.workers import processes

def work():
    print("begun", flush=True)
    while {busy}:
        pass

with processes(2) as workers:
    workers.executor.submit(work)
    time.sleep(600)
"""
    with psutil.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().strip() == b"begun"
        children = parent.children(recursive=True)
        assert len(children) >= 2
        parent.kill()
        deadline = time.monotonic() + 30
        while (left := list(filter(is_at_work, children))) and time.monotonic() < deadline:
            time.sleep(0.05)
        for child in left:
            child.kill()
    assert left == []


def is_at_work(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_are_ended_on_a_system_with_no_pgrep(tmp_path):
    code = """
import time
from pipsmith.lab.workers import processes

with processes(2) as workers:
    workers.executor.submit(time.sleep, 600)
    print(workers.executor.submit(int, "7").result())
"""
    env = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"7", b"")


def test_a_cluster_that_loses_a_worker_midway_gives_what_one_core_gives(monkeypatch):
    # At least forty chunks, so that there is a midway however fast the machine is.
    cut = running.Job.cut
    monkeypatch.setattr(running.Job, "cut", lambda job, workers: cut(job, 40))
    with (
        # Dask would keep dialling the dead worker for half a minute.
        dask.config.set({"distributed.comm.timeouts.connect": "4s"}),
        local_cluster(n_workers=2) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        processes, lost = client.run(os.getpid), []

        def lose_a_busy_worker(done, total):
            busy = [address for address, tasks in client.processing().items() if tasks]
            if not lost and busy and total / 3 < done < total:
                lost.append(busy[0])
                psutil.Process(processes[busy[0]]).kill()

        address = cluster.scheduler_address
        found = simulate("crib", cluster=address, progress=lose_a_busy_worker, **ON_THE_RULES)
        assert lost[0] not in client.nthreads()
        compiled = simulate("lockin", cluster=address, **IN_A_KERNEL)
    assert found.to_dict() == simulate("crib", workers=1, **ON_THE_RULES).to_dict()
    assert compiled.to_dict() == simulate("lockin", workers=1, **IN_A_KERNEL).to_dict()


def test_a_scheduler_that_goes_away_leaves_the_results_so_far(monkeypatch, caplog):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 3)
    with local_cluster(n_workers=1, processes=False, protocol="tcp") as cluster:

        def close(done, total):
            if done > 20:
                cluster.close()

        found = simulate("crib", games=10**9, cluster=cluster.scheduler_address, progress=close)
    assert 20 < found.games < 10**9
    assert "stopped answering" in caplog.text


def test_a_scheduler_that_is_not_there_is_reported(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind((LOOPBACK, 0))
        with pytest.raises(PipsmithError, match="No Dask scheduler answers"):
            simulate("crib", cluster=f"tcp://{LOOPBACK}:{silent.getsockname()[1]}")


def test_a_blank_address_starts_no_cluster():
    with pytest.raises(PipsmithError, match="Give the address"):
        simulate("crib", cluster=" ")


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PipsmithError, match=r"pip install .*\[cluster\]"):
        simulate("crib", cluster=" ")
