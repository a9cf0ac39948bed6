"""Measures floorcall, as a whole process, beside PokerKit on the same hands.

    python -m benchmarks.run [PATH...] [--scale] [--quick]

Each file or folder is measured by itself. With none, it simulates hands. Times are CPU seconds
unless marked as wall time.
"""

import argparse
import filecmp
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import samples
from benchmarks.measure import FLOORCALL, measure, row
from benchmarks.scale import measure_scale
from ledger.formats.files.reading import read_paths, split_paths
from ledger.hand import Hand, Source, legible
from replay.rules.games import GAMES

RIVAL_HANDS = 600  # PokerKit is too slow to be given them all, so it gets an even sample.
ONE_CORE = ("--jobs", 1)
EXPORTS = ("ohh", "events")
HARD_GAMES = ("six-card-omaha-hi-lo", "stud-hi-lo", "badacey")
AGAINST_POKERKIT = {"pokerstars": {"audit": 40, "import": 20}, "phh": {"audit": 10}}
# Each command, the one that it is compared with, and the most that it should cost beside it.
AGAINST_ANOTHER = (("sessions", "audit", 1.5), ("fairness", "audit", 3), ("verify", "import", 1))


class Effort(NamedTuple):
    rounds: int  # A shared machine's speed drifts, so whatever is compared takes turns.
    hands: int  # In a simulated file.
    small_files: int  # Of a hundred hands each.


THOROUGH, QUICK = Effort(5, 10_000, 600), Effort(1, 50, 2)


class Sample(NamedTuple):
    path: Path
    format: str
    texts: list[str]
    hands: int
    events: int


def sample_of(path):
    sources = [piece for piece in split_paths([path]) if isinstance(piece, Source)]
    if not sources:
        sys.exit(f"there are no hands in {path}")
    lengths = [len(hand.events) for hand in read_paths([path]) if isinstance(hand, Hand)]
    texts = [source.text for source in sources]
    return Sample(path, sources[0].format, texts, len(lengths), sum(lengths))


def spread(ratios):
    return f"{median(ratios):.3g} times ({min(ratios):.3g} to {max(ratios):.3g})"


class Bench:
    def __init__(self, folder, effort):
        self.folder, self.effort = folder, effort

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return sample_of(self.folder / name)

    def commands(self, sample):
        rounds = [self._round(sample) for _ in range(self.effort.rounds)]
        name = sample.path.name
        typical = {work: median(each[work] for each in rounds) for work in rounds[0]}
        for work in ("audit", "import"):
            row(f"{work} {name}", f"{sample.hands / typical[work]:,.0f} hands a second")
            if target := AGAINST_POKERKIT.get(sample.format, {}).get(work):
                ratios = [each["pokerkit"] / each[work] for each in rounds]
                row(f"{work} {name}, against PokerKit", spread(ratios), f"target {target}")
        for work, other, target in AGAINST_ANOTHER:
            ratios = [each[work] / each[other] for each in rounds]
            row(f"{work} {name}, against {other}", spread(ratios), f"target {target} or less")

    def _round(self, sample):
        with TemporaryDirectory(dir=self.folder) as empty:
            ledger = ("--ledger", f"{empty}/new.db")
            commands = {
                "audit": (sample.path, *ONE_CORE),
                "sessions": (sample.path, *ONE_CORE),
                "fairness": (sample.path,),
                "import": (sample.path, *ledger, *ONE_CORE),
                "verify": (*ledger, *ONE_CORE),
            }
            times = {"pokerkit": self._rival(sample)} if sample.format in AGAINST_POKERKIT else {}
            for work, words in commands.items():
                times[work] = measure(*FLOORCALL, work, *words).cpu
            return times

    def _rival(self, sample):
        """What PokerKit would take over all the hands."""
        texts = sample.texts[:: max(1, len(sample.texts) // RIVAL_HANDS)]
        path = self.folder / "rival.txt"
        path.write_text(legible("".join(texts)), encoding="utf-8")
        command = [sys.executable, "-m", "benchmarks.rival", sample.format, path, str(len(texts))]
        return sample.hands * float(subprocess.check_output(command, text=True))

    def event_for_event(self, others, standard):
        start_up = self._audit(self._one_hand(standard)).cpu
        unit = (self._audit(standard.path).cpu - start_up) / standard.events
        for sample in others:
            cost = (self._audit(sample.path).cpu - start_up) / sample.events
            row(f"an event of {sample.path.name}", f"{cost / unit:.1f} times", "target 3 or less")

    def _audit(self, path):
        return measure(*FLOORCALL, "audit", path, *ONE_CORE, repeat=min(3, self.effort.rounds))

    def _one_hand(self, sample):
        samples.write_copies(sample.texts, 1, self.folder / "one.txt")
        return self.folder / "one.txt"

    def two_cores(self, sample):
        large, small, files = (
            self.folder / "large.txt",
            self.folder / "small",
            self.effort.small_files,
        )
        samples.write_copies(sample.texts, 100 * files, large)
        small.mkdir()
        for number in range(files):
            texts = islice(sample.texts, number, number + 100)
            samples.write_copies(texts, 100, small / f"{number}.txt")
        outputs = [self.folder / "one.jsonl", self.folder / "two.jsonl"]
        for work, path in (("one large file", large), (f"{files} small files", small)):

            def wall(jobs, output, path=path):
                command = (*FLOORCALL, "audit", path, "--format", "jsonl", "--jobs", jobs)
                return measure(*command, output=output).wall

            ratios, ceilings = [], []
            for _ in range(self.effort.rounds):
                alone = wall(1, outputs[0])
                if path is large:  # Two cores of a shared machine are seldom worth two of one.
                    with ThreadPoolExecutor(2) as pool:
                        ceilings.append(2 * alone / max(pool.map(wall, (1, 1), outputs)))
                ratios.append(alone / wall(2, outputs[1]))
            if not filecmp.cmp(*outputs, shallow=False):
                sys.exit(f"two cores gave another output than one, for {work}")
            row(f"two cores, {work} (wall)", spread(ratios), "target 1.7")
            if ceilings:
                row("two separate audits at once (wall)", spread(ceilings), "the machine's limit")

    def start_up(self, sample):
        wall = measure(*FLOORCALL, "--help", repeat=self.effort.rounds).wall
        row("--help (wall)", f"{wall:.2f} s", "target 0.3")
        wall = self._audit(self._one_hand(sample)).wall
        row("audit one hand (wall)", f"{wall:.2f} s", "target 0.5")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", type=Path, help="hand histories, or folders of them")
    parser.add_argument("--scale", action="store_true", help="go on to a million hands")
    parser.add_argument("--quick", action="store_true", help="only see that the benchmark runs")
    parser.add_argument("--games", nargs="*", default=HARD_GAMES, choices=GAMES)
    args = parser.parse_args()
    subprocess.run([*FLOORCALL, "--version"], check=True)
    with TemporaryDirectory() as name:
        bench = Bench(Path(name), QUICK if args.quick else THOROUGH)
        given, hands = [sample_of(path) for path in args.paths], bench.effort.hands
        if not any(sample.format == "pokerstars" for sample in given):
            plain = samples.plain_holdem(hands)
            given.append(bench.write("simulated.txt", samples.as_pokerstars(plain)))
            given.append(bench.write("simulated.phhs", samples.exported(plain, "phh")))
        stars = [sample for sample in given if sample.format == "pokerstars"]
        standard = max(stars, key=lambda sample: sample.hands)
        for sample in given:
            bench.commands(sample)
        others = [sample for sample in given if sample.format != "pokerstars"]
        for game in args.games:
            sheets = samples.exported(samples.simulated(game, hands // 5), "sheet")
            others.append(bench.write(f"{game}.hand", sheets))
        holdem = list(samples.simulated("holdem", hands // 5, betting="no-limit", players=6))
        others += [bench.write(f"holdem.{to}", samples.exported(holdem, to)) for to in EXPORTS]
        bench.event_for_event(others, standard)
        bench.two_cores(standard)
        bench.start_up(standard)
        if args.scale:
            measure_scale(standard.texts, bench.folder)


if __name__ == "__main__":
    main()
