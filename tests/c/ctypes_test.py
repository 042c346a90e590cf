"""usage: ctypes_test.py LIBRARY EXAMPLES_FOLDER"""
import concurrent.futures
import ctypes
import pathlib
import re
import subprocess
import sys

library = ctypes.CDLL(sys.argv[1])
examples = pathlib.Path(sys.argv[2])


class Remark(ctypes.Structure):
    _fields_ = [(name, ctypes.c_char_p) for name in ("name", "message", "detail", "part")] + [
        ("severity", ctypes.c_int32), ("face", ctypes.c_uint32), ("edge", ctypes.c_uint32), ("vertex", ctypes.c_uint32),
        ("line", ctypes.c_uint64)]


for name, result, arguments in [
    ("load_file", ctypes.c_void_p, [ctypes.c_char_p, ctypes.c_void_p]),
    ("repair", ctypes.c_void_p, [ctypes.c_void_p, ctypes.c_void_p]),
    ("remark_at", ctypes.POINTER(Remark), [ctypes.c_void_p, ctypes.c_int, ctypes.c_size_t]),
    ("face_count", ctypes.c_size_t, [ctypes.c_void_p]),
    ("level_free", None, [ctypes.c_void_p]),
]:
    function = getattr(library, "navcheck_" + name)
    function.restype, function.argtypes = result, arguments

faulty = library.navcheck_load_file(bytes(examples / "courtyard-faulty.xml"), None)
finding = library.navcheck_remark_at(faulty, 0, 1).contents
assert (finding.name, finding.face, finding.line) == (b"face-winding", 3, 26)


def repair(_):
    repaired = library.navcheck_repair(faulty, None)
    faces = library.navcheck_face_count(repaired)
    library.navcheck_level_free(repaired)
    return faces


with concurrent.futures.ThreadPoolExecutor(8) as pool:
    assert list(pool.map(repair, range(400))) == [16] * 400
library.navcheck_level_free(faulty)

pointer, size = ctypes.c_void_p, ctypes.c_size_t
for name, result, arguments in [
    ("options_new", pointer, []),
    ("options_set", ctypes.c_char_p, [pointer, ctypes.c_char_p, ctypes.c_char_p]),
    ("options_add_companion", ctypes.c_char_p, [pointer, ctypes.c_char_p, pointer, size]),
    ("load_bytes", pointer, [pointer, size, pointer]),
    ("copy_source_polygons", ctypes.c_int, [pointer, pointer]),
    ("copy_source_vertices", ctypes.c_int, [pointer, pointer]),
]:
    function = getattr(library, "navcheck_" + name)
    function.restype, function.argtypes = result, arguments

options = library.navcheck_options_new()
assert library.navcheck_options_set(options, b"level-exports", b"true") is None
obj = b"v 9 9 9\nv 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nv 2 0 0\nf 2 3 4 5\nf 3 4 6\n"
mended = library.navcheck_repair(library.navcheck_load_bytes(obj, len(obj), options), options)
polygons, vertices = (ctypes.c_uint32 * 3)(), (ctypes.c_uint32 * 5)()
assert library.navcheck_copy_source_polygons(mended, polygons) and list(polygons) == [0, 0, 1]
assert library.navcheck_copy_source_vertices(mended, vertices) and list(vertices) == [1, 2, 3, 4, 5]

room = (examples.parent / "fuzz/corpus/godot/level.scn").read_bytes()
assert library.navcheck_options_add_companion(options, b"room.scn", room, len(room)) is None
scene = b'[gd_scene format=3]\n[ext_resource path="res://room.scn" id="e"]\n[node name="A" instance=ExtResource("e")]\n'
assert library.navcheck_face_count(library.navcheck_load_bytes(scene, len(scene), options)) == 4

header = (examples.parent / "include/navcheck/navcheck.h").read_text()
exported = subprocess.check_output(["nm", "-D", "--defined-only", "--format=just-symbols", sys.argv[1]], text=True).split()
assert sorted(exported) == sorted(set(re.findall(r"\b(navcheck_\w+)\(", header))), exported
