#!/usr/bin/env python3
"""Prints the time of a check by the npm package, as a ratio to that of the native command on one thread."""

import argparse
import pathlib
import subprocess
import tempfile
import time

from families import terrain

TARGET = 4
FORMATS = ("xml", "tok", "obj", "glb", "navmesh", "tres", "mesh")


def seconds_of(command: list[str]) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", type=pathlib.Path, help="such as build/release/bin/navcheck")
    parser.add_argument("tarball", type=pathlib.Path, help="such as build/web/navcheck-2.0.0.tgz")
    parser.add_argument("--faces", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    native = str(given.native)
    missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, given.tarball.resolve()], check=True)
        packaged = str(folder / "node_modules/.bin/navcheck")
        source = folder / "source.obj"
        source.write_text(terrain(given.faces // 2).as_obj())
        print(f"starting takes {min(seconds_of([packaged, '--version'])[0] for _ in range(given.runs)) * 1000:.0f} ms")
        print(f"| a terrain of {given.faces:,} faces as | native | npm | ratio |\n|---|---|---|---|")
        for extension in FORMATS:
            level = str(folder / f"level.{extension}")
            seconds_of([native, "convert", str(source), "-o", level])
            # They take turns, so that noise hits both alike.
            rounds = [
                [seconds_of([tool, level, "--jobs", "1", "--format", "json"]) for tool in (native, packaged)]
                for _ in range(given.runs)
            ]
            (ours, report), (theirs, same_report) = (min(runs) for runs in zip(*rounds))
            assert report == same_report
            missed = missed or theirs > TARGET * ours
            print(f"| {extension} | {ours * 1000:.0f} ms | {theirs * 1000:.0f} ms | {theirs / ours:.1f} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
