"""Time proofcheck beside its peers, and print a Markdown table: python tests/benchmarks/run.py [WORDS]

Only the rows whose names hold the words are run. Each job gets a fresh process, and must succeed.
"""

import multiprocessing
import resource
import sys
import tempfile
from statistics import median
from time import perf_counter

from workloads import WORK

PATIENCE = 200  # seconds
REPEATS, SHORT = 5, 5  # a job of fewer seconds than this is repeated, and its median taken


def once(name, position, folder):
    tempfile.tempdir = folder
    job = WORK[name][position]()
    start = perf_counter()
    if not job():
        raise RuntimeError("the job failed")
    seconds = perf_counter() - start
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return seconds, peak / 1024


def measure(name, position):
    """Seconds and peak megabytes, or None if it takes too long."""
    samples = []
    while len(samples) < (REPEATS if not samples or samples[0][0] < SHORT else 1):
        with tempfile.TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                samples.append(pool.apply_async(once, (name, position, folder)).get(PATIENCE))
            except multiprocessing.TimeoutError:
                return None
    return [median(column) for column in zip(*samples, strict=True)]


if __name__ == "__main__":
    print("| work | time | memory | peer | its time | ratio |\n|---|--:|--:|---|--:|--:|")
    for name, (_, *peer) in WORK.items():
        if all(word in name for word in sys.argv[1:]):
            seconds, megabytes = measure(name, 0)
            comparison = "| |"
            if peer:
                theirs = measure(name, 2)
                over, time = ("", theirs[0]) if theirs else ("over ", PATIENCE)
                comparison = f"{peer[0]} | {over}{time:.3g} s | {over}{time / seconds:,.1f}"
            print(f"| {name} | {seconds:.3g} s | {megabytes:.0f} MB | {comparison} |", flush=True)
