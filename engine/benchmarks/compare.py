#!/usr/bin/env python3
"""Times Ladle and the `eb` on the PATH side by side, and prints a table of medians.

The exit code is 0 if every target is met, 1 if one is missed, and 2 if a row could not run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

sys.dont_write_bytecode = True

from bench import LADLE, Bench, BenchmarkError  # noqa: E402
from rows import MOST_MEGABYTES, ROWS, Result  # noqa: E402


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW[=RUNS]", help=f"{', '.join(ROWS)} (default: all)")
    parser.add_argument("--runs", type=int, help="runs of each command (default: 2 to 5, by row)")
    parser.add_argument("--sources", type=Path, help="a folder that keeps the downloads between runs")
    parser.add_argument("--easyconfigs", type=Path, help="EasyBuild's public easyconfigs, for the row bioconductor")
    parser.add_argument("--keep", action="store_true", help="keep the work folder, which is under TMPDIR")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every single time here")
    arguments = parser.parse_args()
    arguments.chosen = {}
    for word in arguments.rows or ROWS:
        name, _, runs = word.partition("=")
        if name not in ROWS or not (runs or "1").isdigit():
            parser.error(f"'{word}' is not ROW or ROW=RUNS; the rows are {', '.join(ROWS)}")
        arguments.chosen[name] = int(runs or arguments.runs or ROWS[name].usual_runs)
    if "bioconductor" in arguments.chosen and not (arguments.easyconfigs and arguments.easyconfigs.is_dir()):
        parser.error("the row bioconductor needs --easyconfigs FOLDER, the folder of EasyBuild's public easyconfigs")
    for program in ["hyperfine"] + ["eb"] * any(ROWS[name].needs_eb for name in arguments.chosen):
        if not shutil.which(program):
            parser.error(f"{program} is not on the PATH")
    return arguments


def table_line(result: Result) -> str:
    if result.allowed < 1:
        found, target = f"{1 / result.ratio:.2f} times faster", f"{1 / result.allowed:g} times faster"
    else:
        found, target = f"{result.ratio:.2f} times the time", f"at most {result.allowed:g}"
    if result.megabytes is not None:
        found, target = f"{found}, {result.megabytes} MB", f"{target}, under {MOST_MEGABYTES} MB"
    other = f"{result.other.median:.2f} s ({result.other_name})"
    cells = [result.work, f"{result.ladle.median:.2f} s", other, found, target, "yes" if result.met else "no"]
    return f"| {' | '.join(cells)} | {len(result.ladle.times)} |"


def main() -> int:
    arguments = parse_arguments()
    # This builds Ladle and its class-data archive if they are stale.
    subprocess.run([LADLE, "--version"], env=os.environ | {"LADLE_CLASS_DATA": "true"}, check=True)
    print(f"{len(os.sched_getaffinity(0))} CPUs, load {os.getloadavg()[0]:.1f} at the start\n")
    print("| Work | Ladle | Compared with | Result | Target | Met | Runs |\n|---|---|---|---|---|---|---|", flush=True)
    work = Path(tempfile.mkdtemp(prefix="ladle-benchmark-"))
    sources = (arguments.sources or work / "sources").resolve()
    sources.mkdir(parents=True, exist_ok=True)
    results: list[Result] = []
    broken = False
    try:
        for name, runs in arguments.chosen.items():
            started = time.monotonic()
            try:
                for result in ROWS[name].measure(Bench(work / name, sources, runs, arguments.easyconfigs)):
                    results.append(result)
                    print(table_line(result), flush=True)
            except BenchmarkError as error:
                broken = True
                print(f"error: {name}: {error}", file=sys.stderr)
            print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    finally:
        if arguments.keep:
            print(f"the work is kept in {work}", file=sys.stderr)
        else:
            shutil.rmtree(work, ignore_errors=True)
    if arguments.json:
        arguments.json.write_text(json.dumps([asdict(result) for result in results], indent=2))
    return 2 if broken else int(not all(result.met for result in results))


if __name__ == "__main__":
    sys.exit(main())
