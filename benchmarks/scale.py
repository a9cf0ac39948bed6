"""Whether a million hands cost, for each hand, what a hundred thousand do."""

from benchmarks.measure import FLOORCALL, measure, row
from benchmarks.samples import write_copies
from ledger.store import Ledger

SMALL, LARGE = 100_000, 1_000_000


def measure_scale(texts, folder):
    costs = {}
    for hands in (SMALL, LARGE):
        path, ledger = folder / f"{hands}.txt", ("--ledger", folder / f"{hands}.db")
        write_copies(texts, hands, path)
        costs[hands] = {
            "audit": measure(*FLOORCALL, "audit", path),
            "sessions": measure(*FLOORCALL, "sessions", path),
            "import": measure(*FLOORCALL, "import", path, *ledger),
            "verify": measure(*FLOORCALL, "verify", *ledger),
            "export": measure(*FLOORCALL, "export", "--to", "events", *ledger),
        }
        path.unlink()
    for work, large in costs[LARGE].items():
        growth = (large.cpu / LARGE) / (costs[SMALL][work].cpu / SMALL)
        figure = f"{growth:.2f} times, {large.megabytes:.0f} MB, {large.wall:.0f} s wall"
        row(f"{work} a million, for each hand", figure, "target 1.2 or less, 200 MB")
    row("ledger, for each hand", f"{ledger[1].stat().st_size / LARGE / 1000:.2f} kB", "target 2.5")
    with Ledger(ledger[1]) as store:
        player = next(iter(store.hand(LARGE // 2).names.values()))
    for work, words in (
        ("replay one hand of a million", ("replay", f"@{LARGE // 2}")),
        ("a page of hands by player", ("hands", "--player", player)),
    ):
        wall = measure(*FLOORCALL, *words, *ledger, repeat=3).wall
        row(f"{work} (wall)", f"{wall:.2f} s", "target 1")
