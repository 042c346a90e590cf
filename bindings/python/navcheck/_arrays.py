"""Arrays in and out, through the buffer protocol."""

from __future__ import annotations

import array
import ctypes
import sys
from typing import Any, Iterable, Iterator

from ._library import CVertex

_OWN_ORDER = "@=" + ("<" if sys.byteorder == "little" else ">")
_NUMBER_CODES = "bBhHiIlLqQfd"


def _numbers_in(values: Iterable[Any]) -> Iterator[Any]:
    """Of rows, or of rows of rows."""
    for row in values:
        for item in row if hasattr(row, "__len__") else (row,):
            yield from item if hasattr(item, "__len__") else (item,)


def _view_of(values: Any) -> memoryview | None:
    try:
        return memoryview(values)
    except TypeError:
        return None


class Numbers:
    """Numbers in C's layout. They are the caller's own memory if that has the type, is in order and is writable."""

    def __init__(self, values: Any, code: str, name: str, per_row: int = 1) -> None:
        view = _view_of(values)
        if per_row > 1:
            _require_rows(values, view, name, per_row)
        given = view.format.lstrip(_OWN_ORDER) if view is not None else ""
        # Any integer of 32 bits serves as an index, where -1 then names nothing.
        alike = "iIlL" if code == "i" else code
        if view is None or len(given) != 1 or given not in _NUMBER_CODES:
            source: Any = array.array(code, _numbers_in(values))
        elif given in alike and view.itemsize == array.array(code).itemsize:
            source = view if view.c_contiguous and not view.readonly else bytearray(view)
        else:
            source = array.array(code, array.array(given, view.tobytes()).tolist())
        size = memoryview(source).nbytes
        self.memory = (ctypes.c_char * size).from_buffer(source)
        self.rows, rest = divmod(size // array.array(code).itemsize, per_row)
        if rest:
            raise ValueError(f"{name} needs {per_row} numbers for each row")

    @property
    def address(self) -> int:
        return ctypes.addressof(self.memory)


def _require_rows(values: Any, view: memoryview | None, name: str, per_row: int) -> None:
    """An array may also be flat."""
    if view is not None:
        shape = view.shape or ()
        sizes = {view.nbytes // view.itemsize // shape[0]} if len(shape) > 1 and shape[0] else set()
    else:
        sizes = {sum(1 for _ in _numbers_in([row])) for row in values if hasattr(row, "__len__")}
    if sizes - {per_row}:
        raise ValueError(f"{name} needs {per_row} numbers for each row")


def ground_vertices(values: Any) -> ctypes.Array[CVertex]:
    """From rows of x, y, z, or from records like those of `Level.vertices`."""
    view = _view_of(values)
    layout = view.format.translate({ord(mark): None for mark in _OWN_ORDER}) if view is not None else ""
    if view is not None and layout.replace("l:", "i:") == "T{i:x:i:y:f:z:}" and view.itemsize == ctypes.sizeof(CVertex):
        source: Any = view if view.c_contiguous and not view.readonly else bytearray(view)
        return (CVertex * (view.nbytes // view.itemsize)).from_buffer(source)
    numbers = Numbers(values, "d", "vertices", 3)
    flat = array.array("d", bytes(numbers.memory))
    words = array.array("i", array.array("f", flat).tobytes())
    for axis in (0, 1):
        if not all(value.is_integer() for value in flat[axis::3]):
            raise ValueError("x and y of a ground mesh are whole numbers; from_polygons() takes any others")
        words[axis::3] = array.array("i", map(int, flat[axis::3]))
    return (CVertex * numbers.rows).from_buffer(words)


def shown(memory: ctypes.Array[Any], code: str, per_row: int = 1) -> memoryview:
    """A view that cannot be written to. An empty one is flat, since a view cannot have no rows."""
    view: Any = memoryview(memory).toreadonly()
    if not view.nbytes:
        return memoryview(array.array(code)).toreadonly()
    flat = view.cast("B")
    count = flat.nbytes // array.array(code).itemsize
    rows: memoryview = flat.cast(code, [count // per_row, per_row] if per_row > 1 else [count])
    return rows


def borrowed(kind: Any, address: int | None, count: int, owner: object) -> ctypes.Array[Any]:
    """The library's own memory, which keeps its owner alive."""
    memory: Any = (kind * count).from_address(address) if address else (kind * 0)()
    memory.owner = owner
    return memory  # type: ignore[no-any-return]
