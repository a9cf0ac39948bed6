"""Measures floorcall, as a whole process, beside PokerKit on the same hands.

    python -m benchmarks.run [FILE...] [--scale]

With no files it simulates hands. Times are CPU seconds unless marked as wall time.
"""

import argparse
import filecmp
import subprocess
import sys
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
from replay.judging import replayer
from replay.rules.games import GAMES

RIVAL_HANDS = 600  # PokerKit is too slow to be given them all, so it gets an even sample.
ROUNDS = 5
EXPORTS = ("ohh", "events")
TARGETS = {"pokerstars": {"audit": 40, "import": 20}, "phh": {"audit": 10}}


class Sample(NamedTuple):
    path: Path
    format: str
    texts: list[str]
    events: int


def sample_of(path):
    sources = [piece for piece in split_paths([path]) if isinstance(piece, Source)]
    events = sum(len(hand.events) for hand in read_paths([path]) if isinstance(hand, Hand))
    return Sample(path, sources[0].format, [source.text for source in sources], events)


def rival_time(sample, folder):
    texts = sample.texts[:: max(1, len(sample.texts) // RIVAL_HANDS)]
    path = folder / "rival.txt"
    path.write_text(legible("".join(texts)), encoding="utf-8")
    command = [sys.executable, "-m", "benchmarks.rival", sample.format, path, str(len(texts))]
    return float(subprocess.run(command, capture_output=True, check=True, text=True).stdout)


def audit_time(path, repeat=3):
    return measure(*FLOORCALL, "audit", path, "--jobs", 1, repeat=repeat).cpu


def import_time(path, folder):
    with TemporaryDirectory(dir=folder) as empty:
        return measure(*FLOORCALL, "import", path, "--jobs", 1, "--ledger", f"{empty}/new.db").cpu


def spread(ratios):
    return f"{median(ratios):.3g} times ({min(ratios):.3g} to {max(ratios):.3g})"


def against_pokerkit(sample, folder):
    hands, targets = len(sample.texts), TARGETS[sample.format]
    timers = {
        "audit": lambda: audit_time(sample.path, repeat=1),
        "import": lambda: import_time(sample.path, folder),
    }
    # A shared machine's speed drifts, so they take turns.
    rounds = [
        (rival_time(sample, folder), {work: timers[work]() / hands for work in targets})
        for _ in range(ROUNDS)
    ]
    for work, target in targets.items():
        times = [(theirs, ours[work]) for theirs, ours in rounds]
        ratios = [theirs / ours for theirs, ours in times]
        theirs, ours = map(median, zip(*times, strict=True))
        figure = f"{spread(ratios)}; {1 / ours:,.0f} to {1 / theirs:,.0f} a second"
        row(f"{work} {sample.path.name}", figure, f"target {target}")


def event_for_event(others, standard, folder):
    start_up = audit_time(one_hand(standard, folder))
    unit = (audit_time(standard.path) - start_up) / standard.events
    for sample in others:
        cost = (audit_time(sample.path) - start_up) / sample.events
        row(f"an event of {sample.path.name}", f"{cost / unit:.1f} times", "target 3 or less")


def one_hand(sample, folder):
    samples.write_copies(sample.texts, 1, folder / "one.txt")
    return folder / "one.txt"


def two_cores(sample, folder):
    large, small = folder / "large.txt", folder / "small"
    samples.write_copies(sample.texts, 60_000, large)
    small.mkdir()
    for number in range(600):
        samples.write_copies(
            islice(sample.texts, number, number + 100), 100, small / f"{number}.txt"
        )
    for work, path in (("one large file", large), ("600 small files", small)):
        outputs = [folder / "one.jsonl", folder / "two.jsonl"]
        command = (*FLOORCALL, "audit", path, "--format", "jsonl", "--jobs")
        ratios = [
            measure(*command, 1, output=outputs[0]).wall
            / measure(*command, 2, output=outputs[1]).wall
            for _ in range(ROUNDS)
        ]
        same = "same output" if filecmp.cmp(*outputs, shallow=False) else "OUTPUT DIFFERS"
        row(f"two cores, {work} (wall)", f"{spread(ratios)}, {same}", "target 1.7")


def start_up(sample, folder):
    row("--help (wall)", f"{measure(*FLOORCALL, '--help', repeat=5).wall:.2f} s", "target 0.3")
    wall = measure(*FLOORCALL, "audit", one_hand(sample, folder), repeat=5).wall
    row("audit one hand (wall)", f"{wall:.2f} s", "target 0.5")


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return sample_of(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="hand histories, or folders of them")
    parser.add_argument("--scale", action="store_true", help="go on to a million hands")
    parser.add_argument(
        "--games",
        nargs="*",
        default=["six-card-omaha-hi-lo", "stud-hi-lo", "badacey"],
        choices=GAMES,
    )
    args = parser.parse_args()
    row("engine", "pure Python" if replayer.__file__.endswith(".py") else "compiled")
    with TemporaryDirectory() as name:
        folder = Path(name)
        paths = [each for p in args.files for each in (sorted(p.iterdir()) if p.is_dir() else [p])]
        given = [sample_of(path) for path in paths]
        if not any(sample.format == "pokerstars" for sample in given):
            hands = samples.plain_holdem(10_000)
            given.append(write(folder / "simulated.txt", samples.as_pokerstars(hands)))
            given.append(write(folder / "simulated.phhs", samples.exported(hands, "phh")))
        stars = [sample for sample in given if sample.format == "pokerstars"]
        standard = max(stars, key=lambda sample: len(sample.texts))
        for sample in given:
            if sample.format in TARGETS:
                against_pokerkit(sample, folder)
        others = [sample for sample in given if sample.format != "pokerstars"] + [
            write(folder / f"{game}.hand", samples.exported(samples.simulated(game, 2000), "sheet"))
            for game in args.games
        ]
        holdem = list(samples.simulated("holdem", 2000, betting="no-limit", players=6))
        others += [write(folder / f"holdem.{to}", samples.exported(holdem, to)) for to in EXPORTS]
        event_for_event(others, standard, folder)
        two_cores(standard, folder)
        start_up(standard, folder)
        if args.scale:
            measure_scale(standard.texts, folder)


if __name__ == "__main__":
    main()
