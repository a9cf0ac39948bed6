import gzip
import json
import logging
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryFile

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


@pytest.fixture
def logs(caplog):
    yield caplog
    logging.disable(logging.NOTSET)  # `--cluster` turns them off for the rest of the process.


def test_a_cluster_needs_dask(monkeypatch, logs):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = floorcall("audit", write("a.hand", sheet()), "--cluster", "unused")
    assert (result.status, result.data) == (2, b"")
    assert "floorcall[cluster]" in result.err


def test_a_cluster_does_without_any_worker_but_its_last_and_says_what_it_lost(
    hands, monkeypatch, logs
):
    pytest.importorskip("distributed")
    monkeypatch.setattr("replay.batch.cluster._PATIENCE", 2)
    # With few chunks sent ahead, most of the work is sure to come after the kill.
    monkeypatch.setattr("replay.batch.workers._WINDOW", 1)
    expected = floorcall("audit", *hands, "--format", "jsonl", "--jobs", 1)

    def audit_killing(process):
        printed = count()

        def print_then_kill(*args, **settings):
            print_results(*args, **settings)
            if next(printed) == 5:
                process.kill()
                process.wait(60)

        monkeypatch.setattr("cli.terminal.audits.print_results", print_then_kill)
        result = floorcall("audit", *hands, "--format", "jsonl", "--cluster", address)
        assert process.wait(60) != 0
        return result

    with ExitStack() as stack:

        def start_worker():
            flags = ("--nthreads", "1", "--no-nanny", "--local-directory", ".")
            return stack.enter_context(dask("worker", address, *flags, ready="Registered to"))

        scheduler = stack.enter_context(
            dask("scheduler", "--port", "0", "--scheduler-file", "at.json", ready="dashboard at")
        )
        while not (Path("at.json").exists() and Path("at.json").read_text().endswith("}")):
            assert scheduler.poll() is None
        address = json.loads(Path("at.json").read_text())["address"]
        first, second = start_worker(), start_worker()

        result = audit_killing(first)
        assert (result.status, result.data) == (expected.status, expected.data)

        result = audit_killing(second)
        assert result.status == 2 and expected.data.startswith(result.data)
        assert result.err.endswith("lost its last worker, so the work is unfinished\n")

        start_worker()
        result = audit_killing(scheduler)
        assert result.status == 2 and expected.data.startswith(result.data)
        assert result.err.endswith(f"at {address} was lost, so the work is unfinished\n")
    assert "Traceback" not in result.err + logs.text


@contextmanager
def dask(role, *flags, ready):
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *flags, *local]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with (
        TemporaryFile("a+") as log,
        subprocess.Popen(command, env=env, stderr=log) as process,
    ):
        try:
            while log.seek(0) or ready not in log.read():
                assert process.poll() is None
                time.sleep(0.05)
            yield process
        finally:
            process.kill()
