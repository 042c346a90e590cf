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

header = (examples.parent / "api/c/include/navcheck/navcheck.h").read_text()
exported = subprocess.check_output(["nm", "-D", "--defined-only", "--format=just-symbols", sys.argv[1]], text=True).split()
assert sorted(exported) == sorted(re.findall(r"\b(navcheck_\w+)\(", header)), exported
