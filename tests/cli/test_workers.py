import gzip
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count, islice
from pathlib import Path

import pytest

from cli.terminal.audits import as_jsonl, print_results
from ledger.formats.files.reading import Skipped, read_paths, split_paths
from ledger.store import Ledger
from replay import audit, audit_ledger, audit_paths, import_paths
from replay.batch.processes import local_workers
from replay.batch.workers import WORTH_WORKERS, Workers, in_order
from tests.cli.harness import ROOT, floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.fixture
def hands(scratch, monkeypatch):
    """A file and a folder that make many chunks."""
    monkeypatch.setattr("replay.batch.chunks.CHUNK_SIZE", 500)
    sheets = [sheet(n, "Ana" if n % 7 else "Ben", f"Ana{n}") for n in range(100)]
    sheets[40] = sheets[40].replace("calls", "cals")
    for number, text in enumerate([*sheets[80:], "Order the felt.\n"]):
        write(f"small/{number:02}.txt", text)
    return [write("large.hand", *sheets[:80]), "small"]


@contextmanager
def only_workers():
    """Processes that are given every chunk, however slowly they start."""
    with local_workers(2, None) as workers:
        yield Workers(workers.executor, workers.size)


def test_workers_give_the_same_results_in_the_same_order(hands):
    alone = audit_paths(hands, render=as_jsonl)
    expected = list(alone)
    assert (len(expected), alone.finish().skipped_files) == (100, 1)
    with only_workers() as workers:
        shared = audit_paths(hands, render=as_jsonl, jobs=nullcontext(workers))
        assert (list(shared), shared.finish()) == (expected, alone.finish())
        stored = []
        import_paths(hands, "a.db", jobs=nullcontext(workers), on_hand=stored.append)
        assert [each.key for each in stored] == [*range(1, 41), None, *range(41, 100)]
        with Ledger("a.db") as ledger:
            reports = audit_ledger(ledger, jobs=nullcontext(workers))
            assert [report.hand for report in reports] == [str(n) for n in range(100) if n != 40]


def test_small_files_are_read_as_any_others():
    write("in/a.hand", sheet(1))
    write("in/b.txt", "Order the felt.\n")
    write("in/c.txt", "Order more felt.\n" * 9000)
    write("in/.git/d.hand", sheet(2))
    write("in/e.txt", "")
    Path("in/f.gz").write_bytes(gzip.compress(sheet(3).encode()))
    write("none/a.txt", "No hands.\n")
    paths = ["in", "in/b.txt", "in/c.txt", "none", "gone"]
    run = audit_paths(paths)
    assert list(run) == list(map(audit, read_paths(paths)))
    assert run.finish().skipped_files == list(map(type, split_paths(paths))).count(Skipped)


def test_jobs_do_not_change_the_output(hands):
    assert floorcall("audit", *hands, "--jobs", 2) == floorcall("audit", *hands, "--jobs", 1)


def test_a_killed_worker_costs_no_hand(hands):
    with only_workers() as workers:
        run = iter(audit_paths(hands, jobs=nullcontext(workers)))
        first = next(run)
        workers.executor.workers[0].process.kill()
        assert [report.hand for report in (first, *run)] == [str(n) for n in range(100)]


def test_a_worker_that_dies_as_it_starts_is_not_waited_for(monkeypatch):
    """Its end of the pipe is kept open here, as Windows keeps it."""
    kept = []
    monkeypatch.setattr(type(multiprocessing.Pipe()[0]), "close", lambda end: kept.append(end))
    monkeypatch.setattr("replay.batch.processes._serve", slice)  # Returns at once.
    with local_workers(1, None) as workers:
        try:
            more_than_a_pipe_holds = workers.executor.submit(len, bytes(1 << 22))
            assert isinstance(more_than_a_pipe_holds.exception(timeout=60), BrokenExecutor)
        finally:
            monkeypatch.undo()
            kept.pop().close()


def test_a_small_input_starts_no_workers():
    before = set(multiprocessing.active_children())
    for _ in in_order(abs, range(WORTH_WORKERS - 1), None):
        assert set(multiprocessing.active_children()) <= before


def test_an_endless_input_is_read_only_a_little_ahead():
    chunks = count()
    with ThreadPoolExecutor(2) as pool:
        results = in_order(abs, chunks, nullcontext(Workers(pool, 2)))
        assert list(islice(results, 500)) == list(range(500))
    assert next(chunks) < 550


def test_workers_end_with_a_killed_parent():
    script = (
        "from replay.batch.processes import local_workers\n"
        "with local_workers(1, None) as workers:\n"
        "    print(workers.executor.submit(abs, -7).result(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as parent:
        assert parent.stdout.readline().strip() == b"7"
        parent.kill()
        # A worker holds this pipe too, so it ends only when the worker has.
        assert parent.communicate(timeout=60)[0] == b""


def test_a_cluster_needs_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = floorcall("audit", write("a.hand", sheet()), "--cluster", "unused")
    assert (result.status, result.data) == (2, b"")
    assert "floorcall[cluster]" in result.err


def test_a_cluster_that_loses_a_worker_gives_the_local_output(hands, monkeypatch):
    distributed = pytest.importorskip("distributed")
    expected = floorcall("audit", *hands, "--format", "jsonl", "--jobs", 1)
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        )
        workers = [stack.enter_context(dask_worker(scheduler.scheduler_address)) for _ in "ab"]
        scheduler.wait_for_workers(2, timeout=120)
        printed = count()

        def print_then_kill(*args, **settings):
            print_results(*args, **settings)
            if next(printed) == 5:
                workers[0].kill()

        monkeypatch.setattr("cli.terminal.audits.print_results", print_then_kill)
        address = scheduler.scheduler_address
        result = floorcall("audit", *hands, "--format", "jsonl", "--cluster", address)
        assert workers[0].wait(60) != 0
    assert (result.status, result.data) == (expected.status, expected.data)


@contextmanager
def dask_worker(address):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads", "1"]
    flags = ["--no-nanny", "--no-dashboard", "--host", "127.0.0.1", "--local-directory", "."]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command + flags, env=env, stderr=subprocess.DEVNULL) as worker:
        try:
            yield worker
        finally:
            worker.kill()
