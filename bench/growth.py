#!/usr/bin/env python3
"""Runs every command on each family of level at two sizes, and prints how time and memory grow with ten times the job.

It exits with 1 if any grows by more than is allowed, or cannot be done at the larger size.
"""

import argparse
import dataclasses
import fnmatch
import os
import pathlib
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator

from families import FAMILIES, Level, linked_regions, place, tile_map

MOST_TIME, MOST_MEMORY = 15, 12
ODD_ANGLE = 31.7
ENGINES = {"Detour": "navmesh", "Godot": "tres", "Polyanya": "mesh"}
TRIP = "--start={start} --goal={goal}"
# Those that write a file come before those that read it.
COMMANDS = {
    "check": "level.obj",
    "check, all rules": "level.obj --select all --max-step 40cm --max-slope 45 --min-edge 5cm",
    "check, radius": "level.obj --radius 60cm",
    "check, JSON": "level.obj --format json --max-findings 0",
    "check, baseline": "level.obj --write-baseline accepted.toml",
    "info": "info level.obj",
    "fix": "fix level.obj -o fixed.xml",
    "fix, join": "fix level.obj --join -o joined.xml",
    "fix, short edges and islands": "fix level.obj --min-edge 60cm --drop-islands --dry-run",
    "view, SVG": "view level.obj -o level.svg",
    "view, HTML": f"view level.obj -o level.html {TRIP}",
    "view, glTF": "view level.obj -o picture.glb",
    "route": f"route level.obj {TRIP}",
    "route, radius": f"route level.obj {TRIP} --radius 30cm",
    "route, filter": f"route level.obj {TRIP} --not-surfaces 1 --max-step 40cm",
    "diff": "diff level.obj edited.obj",
    "diff, detours": f"diff level.obj edited.obj --radius 20cm {TRIP}",
    **{f"convert, {to}": f"convert fixed.xml -o out.{to}" for to in ("tok", "navbin", "obj", "glb")},
    "check, web": "out.glb --engine web",
    **{
        name: command
        for engine, to in ENGINES.items()
        for name, command in {
            f"fix, to {engine}": f"fix level.obj -o out.{to}",
            f"check, {engine}": f"out.{to}",
            f"route, {engine}": f"route out.{to} {TRIP} --reach 2m --search-limit 60000",
            f"patch, {engine}": f"fix out.{to} --join -o patched.{to}",
        }.items()
    },
    "sampled, small tiles": "fix level.obj --tile-size 16m -o tiled.navmesh",
    "sampled, generate": "convert level.obj --generate --cell-size 50cm -o generated.xml",
    "sampled, level and causes": "edited.obj --level level.obj --cell-size 50cm",
}
SCENE_COMMANDS = {
    "check": "level.tscn",
    "check, radius": "level.tscn --radius 10px",
    "route": "route level.tscn --start 8,8 --goal {goal} --search-limit 1000000",
    "route, radius": "route level.tscn --start 8,8 --goal {goal} --radius 4px",
    "view, SVG": "view level.tscn -o level.svg",
    "diff, detours": "diff level.tscn edited.tscn --radius 4px",
    "convert": "convert level.tscn -o out.navmesh",
    "patch": "fix level.tscn --dry-run",
}
UNITY_LEVELS = {"tiles": 400, "objects": 10000, "instances": 400, "surfaces": 400}
UNITY_COMMANDS = {
    "check": "Assets/Level.unity",
    "check, project": ".",
    "route": "route Assets/Level.unity --start Start --goal Goal",
    "view, SVG": "view Assets/Level.unity -o level.svg",
    "diff": "diff Assets/Level.unity Assets/Edited.unity",
    "convert": "convert Assets/Level.unity -o out.navmesh",
}


@dataclasses.dataclass
class Job:
    """A folder with the files of a level, and the places that stand in its commands."""

    folder: pathlib.Path
    places: dict[str, str]


@dataclasses.dataclass
class Cost:
    seconds: float
    mebibytes: float
    exit_code: int
    gave_up: bool


def mesh_job(folder: pathlib.Path, level: Level) -> Job:
    folder.mkdir(exist_ok=True)
    (folder / "level.obj").write_text(level.as_obj())
    (folder / "edited.obj").write_text(level.edited().as_obj())
    return Job(folder, {"start": place(level.start), "goal": place(level.goal)})


def scene_job(folder: pathlib.Path, make: Callable[[int, int | None], str], size: int, goal: str) -> Job:
    folder.mkdir(exist_ok=True)
    (folder / "level.tscn").write_text(make(size, None))
    (folder / "edited.tscn").write_text(make(size, 101))
    return Job(folder, {"goal": goal})


def unity_job(folder: pathlib.Path, navcheck: pathlib.Path, kind: str, count: int) -> Job:
    subprocess.run([navcheck.with_name("bench_unity"), folder, kind, str(count)], check=True)
    return Job(folder, {})


def cases(root: pathlib.Path, pattern: str, navcheck: pathlib.Path) -> Iterator[tuple[str, dict[str, str], Job, Job]]:
    for name, family in FAMILIES.items():
        spared = {key for glob in family.spared for key in fnmatch.filter(COMMANDS, glob)}
        commands = {key: words for key, words in COMMANDS.items() if key not in spared}
        for title, angle in ((name, 0), (f"{name}-turned", ODD_ANGLE)):
            if fnmatch.fnmatch(title, pattern):
                small, large = (
                    mesh_job(root / f"{title}-{size}", family.make(size).turned(angle))
                    for size in (family.small, 10 * family.small)
                )
                yield title, commands, small, large
    if fnmatch.fnmatch("tiles", pattern):
        small, large = (scene_job(root / f"tiles-{n}", tile_map, n, f"{16 * n - 8},{16 * n - 8}") for n in (60, 189))
        yield "tiles", SCENE_COMMANDS, small, large
    if fnmatch.fnmatch("regions", pattern):
        small, large = (
            scene_job(root / f"regions-{n}", linked_regions, n * n, f"Floor{n * n - 1}/Spot") for n in (31, 98)
        )
        yield "regions", SCENE_COMMANDS, small, large
    for kind, count in UNITY_LEVELS.items():
        if fnmatch.fnmatch(f"unity-{kind}", pattern):
            small, large = (unity_job(root / f"unity-{kind}-{n}", navcheck, kind, n) for n in (count, 10 * count))
            yield f"unity-{kind}", UNITY_COMMANDS, small, large


def measure(navcheck: pathlib.Path, command: str, job: Job, most_seconds: int) -> Cost:
    """Processor time, on one thread. A child of Python would start with Python's peak, so GNU time measures memory."""

    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    words = [str(navcheck), *shlex.split(command.format(**job.places)), "--jobs", "1"]
    peak, report = job.folder / "peak.txt", job.folder / "report.txt"
    with report.open("wb") as output:
        timed = ["/usr/bin/time", "-f", "%M", "-o", str(peak), *words]
        process = subprocess.Popen(timed, cwd=job.folder, stdout=output, stderr=output, preexec_fn=set_limits)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    gave_up = any(rule in report.read_bytes() for rule in (b"[incomplete]", b"[too-tangled]", b"[limit]"))
    return Cost(usage.ru_utime + usage.ru_stime, int(peak.read_text().split()[-1]) / 1024, process.returncode, gave_up)


def judge(small: Cost, large: Cost) -> str:
    if max(small.exit_code, large.exit_code) > 2:
        return "STOPPED"
    if large.gave_up:
        return "AT ITS LIMIT"
    if large.exit_code == 2:
        # Such as a level that the engine's format cannot hold at any size.
        return "refused" if small.exit_code == 2 else "REFUSED"
    is_met = large.seconds <= MOST_TIME * small.seconds and large.mebibytes <= MOST_MEMORY * small.mebibytes
    return "met" if is_met else "MISSED"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("navcheck", type=pathlib.Path)
    parser.add_argument("--levels", default="*", help="a glob of families, such as 'corridor*'")
    parser.add_argument("--commands", default="*", help="a glob of commands, such as 'route*'")
    parser.add_argument("--seconds", type=int, default=20, help="a command is stopped after this long")
    parser.add_argument("--keep", type=pathlib.Path, help="a folder to leave the levels in")
    given = parser.parse_args()
    navcheck = given.navcheck.resolve()
    failures = 0
    print("| level | command | small | ten times the job | time | memory | |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        root = given.keep or pathlib.Path(temporary)
        root.mkdir(exist_ok=True)
        for title, commands, *jobs in cases(root, given.levels, navcheck):
            for name in fnmatch.filter(commands, given.commands):
                small, large = (measure(navcheck, commands[name], job, given.seconds) for job in jobs)
                if judge(small, large) == "MISSED" and large.seconds < 25 * small.seconds:
                    # A near miss may be noise, so it gets the better of two rounds.
                    again = measure(navcheck, commands[name], jobs[1], given.seconds)
                    large.seconds = min(large.seconds, again.seconds)
                verdict = judge(small, large)
                failures += verdict.isupper()
                costs = " | ".join(f"{cost.seconds * 1000:.0f} ms, {cost.mebibytes:.0f} MiB" for cost in (small, large))
                growth = f"{large.seconds / small.seconds:.1f} | {large.mebibytes / small.mebibytes:.1f}"
                print(f"| {title} | {name} | {costs} | {growth} | {verdict} |", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
