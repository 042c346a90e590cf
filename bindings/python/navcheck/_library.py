"""The C library, as navcheck.h declares it."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import POINTER, c_char_p, c_double, c_float, c_int, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Union

NATIVE = Path(__file__).resolve().parent / "native"
NONE = 0xFFFFFFFF
AnyPath = Union[str, "os.PathLike[str]"]


class Error(Exception):
    """Something could not be done, such as saving a level that is not valid. A bad mesh alone is no error."""


def _fields(*groups: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [(name, kind) for kind, names in groups for name in names.split()]


class CVertex(ctypes.Structure):
    _fields_ = _fields((c_int32, "x y"), (c_float, "z"))


class CSubject(ctypes.Structure):
    _fields_ = _fields((c_uint32, "face edge vertex"))


class CLink(ctypes.Structure):
    _fields_ = _fields((c_double * 3, "start end"))


class CRemark(ctypes.Structure):
    _fields_ = _fields(
        (c_char_p, "name message detail part"),
        (c_int32, "severity"),
        (c_uint32, "face edge vertex"),
        (c_uint64, "line column"),
        (c_int64, "offset"),
        (c_double * 3, "position source_position"),
        (c_double, "area width"),
        (CLink, "gap"),
        (POINTER(CSubject), "related"),
        (c_size_t, "related_count"),
        (c_char_p, "excerpt tile region"),
        (c_uint32, "polygon"),
        (c_size_t, "ground_count"),
        (CLink, "nearest"),
        (c_char_p, "cause remedy object agent_type"),
    )


class CRule(ctypes.Structure):
    _fields_ = _fields((c_char_p, "name summary explanation remedy"), (c_int32, "severity is_on_by_default"))


class CLeg(ctypes.Structure):
    _fields_ = _fields((c_int32, "is_link"), (c_size_t, "first last"), (c_double, "length"), (c_char_p, "name"))


class CRoute(ctypes.Structure):
    _fields_ = _fields(
        (c_int32, "status"),
        (c_char_p, "start_name goal_name broken_rule"),
        (CLink, "ends"),
        (c_double, "radius length"),
        (POINTER(c_double * 3), "points"),
        (c_size_t, "point_count"),
        (c_double, "width"),
        (CLink, "narrowest gap"),
        (POINTER(CLeg), "legs"),
        (c_size_t, "leg_count"),
        (c_double * 2, "moved"),
        (c_char_p, "barred_by options_to_pass"),
        (c_size_t, "search_need"),
        (c_char_p, "cause agent_type obstacle"),
    )


class CGeometry(ctypes.Structure):
    _fields_ = _fields(
        (c_void_p, "vertices"), (c_size_t, "vertex_count"), (c_void_p, "corners twins"), (c_size_t, "face_count")
    )


class CMeshInput(ctypes.Structure):
    _fields_ = _fields(
        (c_size_t, "size"),
        (c_void_p, "vertices"),
        (c_size_t, "vertex_count"),
        (c_void_p, "corners connections corner_heights"),
        (c_size_t, "face_count"),
        (c_void_p * 3, "attributes"),
        (c_int32, "absent"),
        (c_void_p, "links"),
        (c_size_t, "link_count"),
    )


class CGroundPoint(ctypes.Structure):
    _fields_ = _fields((c_double * 3, "at"), (c_uint32, "face"))


def _open_library() -> ctypes.CDLL:
    name = {"win32": "navcheck.dll", "darwin": "libnavcheck.dylib"}.get(sys.platform, "libnavcheck.so")
    opened = ctypes.CDLL(str(NATIVE / name))
    any_, text, size = c_void_p, c_char_p, c_size_t
    # The result, and then the arguments.
    signatures: dict[str, list[Any]] = {
        "version": [text],
        "options_new": [any_],
        "options_free": [None, any_],
        "options_set": [text, any_, text, text],
        "options_configure": [text, any_, text, text],
        "options_set_for_route": [text, any_, text, text],
        "options_add_route": [text, any_, text, text, c_double, c_double, c_int],
        "options_add_companion": [text, any_, text, any_, size],
        "load_file": [any_, text, any_],
        "load_bytes": [any_, any_, size, any_],
        "load_tiles": [any_, any_, size, any_],
        "load_mesh": [any_, any_, any_],
        "import_polygons": [any_, any_, size, any_, size, any_, any_, size, any_],
        "check": [any_, any_, any_],
        "repair": [any_, any_, any_],
        "answer_routes": [any_, any_, any_],
        "diff": [any_, any_, any_, any_],
        "level_free": [None, any_],
        "level_status": [c_int, any_],
        "level_passes": [c_int, any_],
        "finding_count": [size, any_, text],
        "remark_at": [POINTER(CRemark), any_, c_int, size],
        "remark_ground": [POINTER(c_double * 3), any_, size, size, any_],
        "route_at": [POINTER(CRoute), any_, size],
        "rule_at": [POINTER(CRule), size],
        "level_geometry": [POINTER(CGeometry), any_],
        "copy_geometry_positions": [None, any_, any_],
        "copy_geometry_heights": [None, any_, any_],
        "copy_geometry_attribute": [None, any_, c_int, c_int32, any_],
        "copy_geometry_sources": [c_int, any_, any_, any_],
        "copy_links": [size, any_, any_, size],
        "save": [c_int, any_, text, any_, any_, size],
        "save_in_place": [c_int, any_, any_, any_, size],
        "encode": [any_, any_, text, any_],
        "report": [any_, any_, size, text, any_],
        "write_baseline": [any_, any_, size, text],
        "bytes_data": [any_, any_],
        "bytes_size": [size, any_],
        "bytes_message": [text, any_],
        "bytes_free": [None, any_],
        "walker_new": [any_, any_, any_],
        "walker_free": [None, any_],
        "stand": [c_int, any_, any_, any_],
        "nearest_ground": [c_int, any_, any_, any_],
        "cast_ray": [c_int, any_, any_, any_, any_],
        "clearance_at": [c_double, any_, any_],
        "find_route": [POINTER(CRoute), any_, any_, any_, c_double],
    }
    for function_name, (result, *arguments) in signatures.items():
        function = getattr(opened, f"navcheck_{function_name}")
        function.restype, function.argtypes = result, arguments
    return opened


library = _open_library()


class Handle:
    """Owns what the library made. ctypes takes it in place of the pointer, and keeps it alive during the call."""

    def __init__(self, pointer: int | None, free: Any) -> None:
        self._free = free
        self._as_parameter_ = c_void_p(pointer)
        if not pointer:
            raise MemoryError

    def __del__(self) -> None:
        self._free(self._as_parameter_)


def c_text(text: AnyPath) -> bytes:
    encoded = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a null character")
    return encoded


def python_text(text: bytes) -> str:
    return text.decode("utf-8", "replace")


def take_bytes(pointer: int | None) -> tuple[bytes, str]:
    """The data and the message of a navcheck_bytes."""
    handle = Handle(pointer, library.navcheck_bytes_free)
    data, message = library.navcheck_bytes_data(handle), python_text(library.navcheck_bytes_message(handle))
    if not data:
        raise Error(message)
    return bytes((ctypes.c_char * library.navcheck_bytes_size(handle)).from_address(data)), message
