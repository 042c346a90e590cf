"""Every way to get a level. Bad content raises nothing: it gives a level that is not valid, with findings."""

from __future__ import annotations

import ctypes
from typing import Any, Sequence

from ._arrays import Numbers, ground_vertices
from ._library import AnyPath, CMeshInput, c_text, library
from ._options import OptionValue, c_options
from .level import Level


def load(path: AnyPath, **options: OptionValue) -> Level:
    """Reads and checks a file of any format, as `navcheck check` does. `config=True` takes its navcheck.toml."""
    return Level(library.navcheck_load_file(c_text(path), c_options(options, path)), options, path)


def load_bytes(content: bytes | bytearray | memoryview, **options: OptionValue) -> Level:
    """The same for a file in memory. The option `companions` maps the names of other files to their bytes."""
    data = bytes(content)
    return Level(library.navcheck_load_bytes(data, len(data), c_options(options, None)), options, None)


def load_tiles(paths: Sequence[AnyPath], **options: OptionValue) -> Level:
    """The same for Detour files that together are one map."""
    names = (ctypes.c_char_p * len(paths))(*map(c_text, paths))
    first = paths[0] if paths else None
    return Level(library.navcheck_load_tiles(names, len(names), c_options(options, first)), options, first)


def _for_each_face(values: Any, code: str, name: str, per_row: int, faces: int) -> Numbers | None:
    numbers = None if values is None else Numbers(values, code, name, per_row)
    if numbers is not None and numbers.rows != faces:
        raise ValueError(f"{name} has {numbers.rows} rows, and there are {faces} faces")
    return numbers


def _address(numbers: Numbers | None) -> int | None:
    return None if numbers is None else numbers.address


def from_arrays(
    vertices: Any,
    faces: Any,
    *,
    connections: Any = None,
    corner_heights: Any = None,
    surface_types: Any = None,
    section_ids: Any = None,
    user_data: Any = None,
    absent: int = -1,
    links: Any = (),
    **options: OptionValue,
) -> Level:
    """A ground mesh as it is, in mesh units with z up. Each array is a buffer, such as numpy's, or nested lists.

    `faces` run clockwise from above. `connections` has the face across each edge, or -1, and `corner_heights` a height
    for each corner, or NaN. A face whose attribute is `absent` has none. Each link is a start and an end.
    """
    records = ground_vertices(vertices)
    corners = Numbers(faces, "i", "faces", 3)
    across = _for_each_face(connections, "i", "connections", 3, corners.rows)
    heights = _for_each_face(corner_heights, "f", "corner_heights", 3, corners.rows)
    named = {"surface_types": surface_types, "section_ids": section_ids, "user_data": user_data}
    attributes = [_for_each_face(values, "i", name, 1, corners.rows) for name, values in named.items()]
    ends = Numbers(links, "d", "links", 6)
    mesh = CMeshInput(
        size=ctypes.sizeof(CMeshInput),
        vertices=ctypes.addressof(records),
        vertex_count=len(records),
        corners=corners.address,
        connections=_address(across),
        corner_heights=_address(heights),
        face_count=corners.rows,
        attributes=(ctypes.c_void_p * 3)(*map(_address, attributes)),
        absent=absent,
        links=ends.address,
        link_count=ends.rows,
    )
    return Level(library.navcheck_load_mesh(ctypes.byref(mesh), c_options(options, None)), options, None)


def from_polygons(
    positions: Any, indices: Any, *, sizes: Any = None, surface_types: Any = None, **options: OptionValue
) -> Level:
    """Geometry from an editor, which is placed, welded and connected like an export: by default in metres with y up.

    `indices` are the corners of all polygons, counter-clockwise from the front. `sizes` has the number of corners of
    each; without it they are triangles.
    """
    points = Numbers(positions, "d", "positions", 3)
    corners = Numbers(indices, "i", "indices", 3 if sizes is None else 1)
    counts = None if sizes is None else Numbers(sizes, "i", "sizes")
    polygons, corner_count = (corners.rows, 3 * corners.rows) if counts is None else (counts.rows, corners.rows)
    types = _for_each_face(surface_types, "i", "surface_types", 1, polygons)
    arrays = points.address, points.rows, corners.address, corner_count, _address(counts), _address(types), polygons
    return Level(library.navcheck_import_polygons(*arrays, c_options(options, None)), options, None)
