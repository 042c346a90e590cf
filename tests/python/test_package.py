"""Run against the installed package, by scripts/test-python."""

import concurrent.futures
import ctypes
import gc
import json
import math
import pathlib
import re
import shutil
import subprocess
import sysconfig

import navcheck
import numpy as np
import pytest
from navcheck._arrays import Numbers

ROOT = pathlib.Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = shutil.which("navcheck", path=sysconfig.get_path("scripts"))
SQUARE = [(0, 0, 0), (0, 100, 0), (100, 100, 5.5), (100, 0, 0)]
FACES = [(0, 1, 2), (0, 2, 3)]
CONNECTIONS = [(-1, -1, -1), (0, -1, -1)]


def command(*arguments):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)


def test_the_package_is_the_installed_one_and_is_typed():
    folder = pathlib.Path(navcheck.__file__).parent
    assert folder != ROOT / "bindings/python/navcheck"
    assert (folder / "py.typed").exists()
    assert command("--version").stdout == f"navcheck {navcheck.__version__}\n"


@pytest.mark.parametrize("name", ["courtyard-faulty.xml", "courtyard.xml", "ledge.tscn", "depot.omesh", "gone.xml"])
@pytest.mark.parametrize("format", ["text", "json", "sarif", "junit", "github", "msvc"])
def test_reports_and_verdicts_are_the_commands(name, format):
    ran = command(EXAMPLES / name, "--format", format, "--no-config")
    level = navcheck.load(EXAMPLES / name, units="source")
    assert level.report(format) == ran.stdout
    in_mesh_units = command(EXAMPLES / name, "--format", format, "--no-config", "--units", "mesh")
    assert navcheck.load(EXAMPLES / name).report(format) == in_mesh_units.stdout
    assert level.passes == (ran.returncode == 0)


@pytest.mark.parametrize("name", ["courtyard-faulty.xml", "ledge.tscn", "depot.omesh"])
def test_findings_have_the_fields_of_the_json(name):
    level = navcheck.load(EXAMPLES / name)
    spelt = json.loads(level.report("json"))["files"][0]["findings"]
    assert len(spelt) == len(level.findings) == level.count() > 0
    for finding, wanted in zip(level.findings, spelt):
        for key in ("rule", "severity", "message", "face", "edge", "vertex", "line", "column", "polygon"):
            assert getattr(finding, key) == wanted.get(key)
        for key in ("position", "source_position", "area"):
            assert getattr(finding, key) == (pytest.approx(wanted[key], abs=0.01) if key in wanted else None)
        assert [other.face for other in finding.related] == [other.get("face") for other in wanted.get("related", [])]


@pytest.mark.parametrize("extension", ["xml", "tok", "navbin", "glb", "tres", "navmesh"])
@pytest.mark.filterwarnings("ignore")
def test_repair_and_save_write_what_fix_does(tmp_path, extension):
    faulty = navcheck.load(EXAMPLES / "courtyard-faulty.xml")
    with pytest.raises(navcheck.Error, match="not valid"):
        faulty.save(tmp_path / f"never.{extension}")
    repaired = faulty.repair()
    assert repaired.valid and "reverse-face" in [change.rule for change in repaired.changes]
    repaired.save(tmp_path / f"ours.{extension}")
    command("fix", EXAMPLES / "courtyard-faulty.xml", "-o", tmp_path / f"theirs.{extension}")
    assert (tmp_path / f"ours.{extension}").read_bytes() == (tmp_path / f"theirs.{extension}").read_bytes()


def test_another_engines_file_can_be_saved_and_warns_of_what_is_left_behind():
    with pytest.warns(UserWarning, match="left behind"):
        navcheck.load(EXAMPLES / "courtyard.xml").encode("godot")
    tiles = navcheck.load(EXAMPLES / "courtyard.xml").encode("detour")
    level = navcheck.load_bytes(tiles)
    assert json.loads(level.report("json"))["files"][0]["engine"] == "detour"
    assert navcheck.load_bytes(level.encode("xml")).valid
    assert level.find_route((100, 500), (1700, 800))


def test_a_scene_is_patched_in_place_as_fix_does(tmp_path):
    for name in ("ours.tscn", "theirs.tscn"):
        shutil.copy(EXAMPLES / "ledge.tscn", tmp_path / name)
    navcheck.load(tmp_path / "ours.tscn").repair().save_in_place()
    command("fix", tmp_path / "theirs.tscn", "--in-place")
    assert navcheck.load(tmp_path / "ours.tscn").valid
    assert (tmp_path / "ours.tscn").read_bytes() == (tmp_path / "theirs.tscn").read_bytes()


def test_a_link_is_lost_only_on_request():
    harbour = navcheck.load(ROOT / "tests/data/version-2.navbin")
    with pytest.raises(navcheck.Error, match="Jump"):
        harbour.encode("obj")
    assert navcheck.load_bytes(harbour.encode("obj", drop_links=True, drop_markers=True, drop_layers=True)).valid


def test_an_agent_has_layers_and_a_route_has_legs():
    path = ROOT / "tests/data/version-2.navbin"
    route = navcheck.load(path).route("Quay", (1100, -100, 0))
    assert [(leg.is_link, leg.name) for leg in route.legs] == [(False, ""), (True, "Jump"), (False, "")]
    assert route.links_used == 1 and route.legs[1].points == ((450, -100, 100), (750, -100, 0))
    assert "Jump" in navcheck.load(path).route("Quay", (1100, -100, 0), not_layers="0x4").barred_by
    assert not navcheck.load(path, not_layers=[2]).find_route((100, -100, 100), (1100, -100, 0))
    shut = navcheck.RequiredRoute("Quay", (1100, -100, 0), blocked=True, not_layers=3)
    assert navcheck.load(path, routes=[shut]).passes


def test_routes_by_name_and_by_point_agree():
    bank = navcheck.load(EXAMPLES / "bank.gltf")
    named = bank.route("Spawn", "Obj_Vault", radius=40)
    assert (named.length, named.width) == (pytest.approx(2436.8, abs=0.1), 130)
    assert bank.find_route(named.start, named.goal, 40).points == named.points
    assert bank.route("Spawn", "Obj_Vault", radius=70).status == "too-narrow"
    assert not bank.route("Spawn", "Nobody")
    with pytest.raises(ValueError, match="2 routes"):
        bank.route("Spawn", "Obj_*")
    required = bank.check(routes=[navcheck.RequiredRoute("Spawn", "Obj_*", radius=40, max_length=2200)])
    assert required.valid and not required.passes and required.count("route-too-long") == 1
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        lengths = pool.map(lambda _: bank.find_route(named.start, named.goal, 40).length, range(200))
    assert set(lengths) == {named.length}


def test_diff_gives_the_lost_ground():
    older = navcheck.load(EXAMPLES / "depot.omesh", generate=True, select="errors")
    newer = navcheck.load(EXAMPLES / "depot-edited.omesh", generate=True, select="errors")
    changes = older.diff(newer)
    lost = changes.findings[0]
    assert lost.rule == "route-lost" and not changes.passes
    twice = sum(np.cross(np.roll(polygon, 1, axis=0), polygon)[:, 2].sum() for polygon in lost.ground)
    assert -twice / 2 == pytest.approx(lost.area)
    assert older.diff(newer, select="route-gained").passes and older.diff(older).passes
    assert "<svg" in changes.report("svg")
    assert older.check(level=EXAMPLES / "depot-edited.omesh", enable="obstructed").count("obstructed") == 3


@pytest.mark.parametrize("whole", [np.int32, np.uint32, np.int64, np.int16, ">i4"])
@pytest.mark.parametrize("layout", [np.asarray, np.asfortranarray, np.ravel, lambda values: values.tolist()])
def test_arrays_of_any_type_and_layout_go_in_and_come_out(whole, layout):
    level = navcheck.from_arrays(
        layout(np.array(SQUARE, np.float32)),
        layout(np.array(FACES, whole)),
        connections=CONNECTIONS,
        corner_heights=[(math.nan,) * 3, (math.nan, 9, math.nan)],
        surface_types=np.array([-1, 4]),
        links=[((10, 50, 0), (90, 50, 0))],
    )
    assert level.valid
    assert np.array_equal(level.positions, SQUARE) and np.array_equal(level.faces, FACES)
    assert level.twins.tolist() == [[-1, -1, 3], [2, -1, -1]]
    assert level.corner_heights.tolist() == [[0, 0, 5.5], [0, 9, 0]]
    assert level.attribute("surface_type", absent=-5).tolist() == [-5, 4]
    assert np.allclose(level.links, [[10, 50, 0.55, 90, 50, 4.5]])


def test_arrays_are_not_copied_and_outlive_their_level():
    given = np.array(FACES, np.int32)
    assert Numbers(given, "i", "faces", 3).address == given.ctypes.data
    level = navcheck.from_arrays(SQUARE, given, connections=CONNECTIONS)
    faces, vertices = np.asarray(level.faces), np.asarray(level.vertices)
    assert np.shares_memory(faces, np.asarray(level.faces)) and not faces.flags.writeable
    assert np.array_equal(navcheck.from_arrays(vertices, faces).positions, SQUARE)
    assert np.array_equal(navcheck.from_arrays(level.vertices, level.faces).positions, SQUARE)
    del level
    gc.collect()
    litter = [ctypes.create_string_buffer(b"\xff" * size) for size in range(8, 200)]
    assert faces.tolist() == [list(face) for face in FACES] and vertices["z"][2] == 5.5 and litter


def test_an_invalid_or_unreadable_level_still_gives_what_it_has():
    broken = navcheck.from_arrays(SQUARE, [(0, 1, 9)], max_findings=1)
    assert broken.faces.tolist() == [[0, 1, 9]]
    assert broken.count("orphan-vertex") == 2 and len(broken.findings) == 2
    with pytest.raises(navcheck.Error, match="repair"):
        broken.stand((1, 1))
    missing = navcheck.load("gone.xml")
    assert missing.status == "unreadable" and missing.findings[0].rule == "io"
    assert len(missing.faces) == len(missing.vertices) == len(missing.positions) == 0
    assert not navcheck.from_arrays(np.zeros((0, 3)), np.zeros((0, 3), int)).valid


@pytest.mark.parametrize("seed", range(5))
def test_polygons_at_any_angle_keep_their_area_heights_and_routes(seed):
    random = np.random.default_rng(seed)
    angle, slope = random.uniform(0, 6.28), random.uniform(0, 0.3)
    outline = np.array([(0, 0), (10, 0), (10, 4), (4, 4), (4, 10), (0, 10)], float)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    positions = np.column_stack([outline @ turn, slope * outline[:, 0]])
    level = navcheck.from_polygons(positions, range(6), sizes=[6], surface_types=[12], up="z")
    assert json.loads(level.report("info-json"))["area"] == pytest.approx(640_000, rel=0.002)
    assert set(level.attribute("surface_type")) == {12} and set(level.source_polygons) == {0}
    start, goal, inner = (np.array(point) @ turn for point in ((900, 200), (200, 900), (200, 200)))
    assert level.stand(start).position[2] == pytest.approx(900 * slope, abs=0.5)
    assert level.route(start, goal).length == pytest.approx(2 * math.hypot(500, 200), abs=2)
    assert level.clearance(inner) == pytest.approx(200, abs=1)
    assert math.dist(level.cast_ray(start, goal).position[:2], np.array((700, 400)) @ turn) < 2
    assert level.stand((9000, 0)) is None and level.nearest_ground((9000, 0, 0)) is not None


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("no option", lambda: navcheck.load("a.xml", gapp=3)),
        ("did you mean island", lambda: navcheck.load("a.xml", ignore=["iland"])),
        ("null character", lambda: navcheck.load("a.xml\0b")),
        ("whole numbers", lambda: navcheck.from_arrays([(0.5, 0, 0)], [])),
        ("3 numbers", lambda: navcheck.from_arrays(SQUARE, np.zeros((3, 4), int))),
        ("3 numbers", lambda: navcheck.from_polygons([(0, 0), (1, 0), (0, 1)], FACES)),
        ("1 rows", lambda: navcheck.from_arrays(SQUARE, FACES, surface_types=[1])),
        ("when a level is loaded", lambda: navcheck.load("a.xml", from_="obj").repair(generate=True)),
        ("no rule", lambda: navcheck.from_arrays(SQUARE, FACES).count("iland")),
    ],
)
def test_misuse_says_what_is_wrong(words, call):
    with pytest.raises(ValueError, match=words):
        call()


def test_configuration_and_baselines_are_the_commands(tmp_path):
    path = shutil.copy(EXAMPLES / "depot.omesh", tmp_path / "dépôt.omesh")
    (tmp_path / "navcheck.toml").write_text('walkable-only = true\nfail-on = ["note"]\n')
    level = navcheck.load(path, config=True)
    assert level.valid and not level.passes
    navcheck.write_baseline([level], tmp_path / "accepted.toml")
    assert level.check(baseline=tmp_path / "accepted.toml").passes
    assert command(path, "--baseline", tmp_path / "accepted.toml").returncode == 0
    assert level.check(ignore="all", enable="island").count() == 0
    assert "2 files: 1 valid, 1 invalid" in navcheck.report([level, navcheck.load(path)])


def test_fbx_is_read_by_the_helper_in_the_package():
    assert navcheck.load(ROOT / "tests/data/blender.fbx").valid


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert len(blocks) >= 2
    exec("\n".join(blocks), {})
    assert {rule.name for rule in navcheck.rules()} >= {"island", "edge-merge", "route-lost"}


def test_tiles_in_files_of_their_own_are_one_map(tmp_path):
    data = navcheck.load(EXAMPLES / "courtyard.xml").encode("detour", tile_size=800)
    paths, at = [], 40
    while at < len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        paths.append(tmp_path / f"{len(paths)}.bin")
        paths[-1].write_bytes(data[at + 8 : at + 8 + size])
        at += 8 + size
    assert len(paths) > 2
    assert navcheck.load_tiles(paths).route((100, 100), (1700, 800)).status == "open"
    assert navcheck.load_tiles(paths[:1]).route((100, 100), (1700, 800)).status == "off-mesh"
    assert not navcheck.load_tiles([*paths, tmp_path / "gone.bin"]).valid


def test_a_unity_scene_names_its_objects_and_is_walked_with_its_holes():
    scene = EXAMPLES / "keep/Assets/Keep.unity"
    level = navcheck.load(scene, routes=[navcheck.RequiredRoute("Player", "Chest", agent_type="Humanoid")])
    assert [(found.object, found.agent_type) for found in level.findings if found.rule == "agent-off-mesh"] == [
        ("Archer", "Humanoid")
    ]
    assert level.routes[0].obstacle == "Gate"
    player, chest = (-100, -100), (-1300, -300)
    assert navcheck.load(scene, agent_type=0).route(player, chest).status == "blocked"
    assert navcheck.load(scene, skip_object="Gate").route(player, chest).links_used == 1
