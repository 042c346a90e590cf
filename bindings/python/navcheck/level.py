"""A mesh with its report."""

from __future__ import annotations

import ctypes
import math
import threading
import warnings
from functools import cached_property
from typing import Any, Literal, Mapping, Sequence

from ._arrays import borrowed, shown
from ._library import AnyPath, CGeometry, CGroundPoint, CVertex, Error, Handle, c_text, library, python_text, take_bytes
from ._options import OptionValue, Place, c_options
from ._records import Finding, GroundPoint, Route, entries, number_if_any, point_of, remarks_of, route_of, rules

Status = Literal["valid", "invalid", "unreadable"]
Attribute = Literal["surface_type", "section_id", "user_data"]
ATTRIBUTES: tuple[Attribute, ...] = ("surface_type", "section_id", "user_data")

_STATUSES: tuple[Status, ...] = ("valid", "invalid", "unreadable")
_ONLY_FOR_LOADING = {"generate", "walkable_only", "object", "no_weld", "surface", "from_", "companions"}
_FINDINGS, _HINTS, _CHANGES, _REFUSALS, _NOTES = range(5)


def _c_point(point: Sequence[float]) -> ctypes.Array[ctypes.c_double]:
    if len(point) not in (2, 3):
        raise ValueError("a point is x, y or x, y, z")
    return (ctypes.c_double * 3)(*(*point, math.nan)[:3])


class Level:
    """A mesh, valid or not, with its findings. It never changes, and threads may share it.

    A method that takes options adds them to those that the level was loaded with.
    """

    def __init__(self, pointer: int | None, options: Mapping[str, OptionValue], path: AnyPath | None) -> None:
        """For the package's own use: see `load`."""
        self._handle = Handle(pointer, library.navcheck_level_free)
        self._options = dict(options)
        self._path = path
        self._walking = threading.Lock()

    def __repr__(self) -> str:
        return f"<navcheck.Level: {self.status}, {self._geometry.face_count} faces, {self.count()} findings>"

    @property
    def status(self) -> Status:
        return _STATUSES[int(library.navcheck_level_status(self._handle))]

    @property
    def valid(self) -> bool:
        """It could be read, and has no error."""
        return self.status == "valid"

    @property
    def passes(self) -> bool:
        """The command would exit with 0: routes are kept, `fail_on` names nothing found, a diff is empty."""
        return bool(library.navcheck_level_passes(self._handle))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return remarks_of(self._handle, _FINDINGS)

    @cached_property
    def changes(self) -> tuple[Finding, ...]:
        """What a repair did."""
        return remarks_of(self._handle, _CHANGES)

    @cached_property
    def refusals(self) -> tuple[Finding, ...]:
        """Why a repair could not be made."""
        return remarks_of(self._handle, _REFUSALS)

    @property
    def hints(self) -> tuple[str, ...]:
        return tuple(hint.message for hint in remarks_of(self._handle, _HINTS))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note.message for note in remarks_of(self._handle, _NOTES))

    @cached_property
    def routes(self) -> tuple[Route, ...]:
        """The answers to the required routes."""
        return tuple(map(route_of, entries(lambda index: library.navcheck_route_at(self._handle, index))))

    def count(self, rule: str | None = None) -> int:
        """The findings of one rule or of all, however few `max_findings` keeps."""
        count = int(library.navcheck_finding_count(self._handle, None if rule is None else c_text(rule)))
        failures = ("io", "syntax", "structure", "bad-value", "unsupported", "limit")
        if count == 0 and rule not in (None, *failures, *(known.name for known in rules())):
            raise ValueError(f"there is no rule {rule!r}")
        return count

    def check(self, **options: OptionValue) -> Level:
        """The same mesh, judged under more options."""
        return self._derived(library.navcheck_check, options, self._handle)

    def repair(self, **options: OptionValue) -> Level:
        """A new level: valid, with its `changes`, or else invalid, with its `refusals`."""
        return self._derived(library.navcheck_repair, options, self._handle)

    def diff(self, newer: Level, **options: OptionValue) -> Level:
        """The newer level, with findings that say what has changed since this one."""
        # A selection that was made for checking would leave out every rule of a diff.
        inherited = {"select": None, "enable": None if "select" in options else "all"}
        return newer._derived(library.navcheck_diff, {**inherited, **options}, self._handle, newer._handle)

    def route(self, start: Place, goal: Place, radius: float | None = None, **options: OptionValue) -> Route:
        """The shortest way between two places, each x, y or x, y, z or a name. A mesh with errors is walked as
        `repair` would leave it. For many routes between points, `find_route` is much faster. The options
        are the agent's, such as `layers`."""
        asked: dict[str, OptionValue] = {
            **options,
            "start": start,
            "goal": [goal],
            **({} if radius is None else {"radius": radius}),
        }
        answered = self._derived(library.navcheck_answer_routes, asked, self._handle)
        if not answered.routes:
            raise Error(answered.findings[0].message)
        if len(answered.routes) > 1:
            raise ValueError(f"those names make {len(answered.routes)} routes; check(start=..., goal=...) has them all")
        return answered.routes[0]

    def report(self, format: str = "text", **options: OptionValue) -> str:
        """As "text", "json", "sarif", "junit", "github" or "msvc"; "info" or "info-json"; "svg", "html" or "gltf"."""
        return report([self], format, **options)

    def save(self, path: AnyPath, **options: OptionValue) -> None:
        """Writes a valid level, in the format of `to` or of the extension. What that cannot hold gives a warning."""
        self._save(library.navcheck_save, c_text(path), self._c_options(options))

    def save_in_place(self, **options: OptionValue) -> None:
        """Writes over the file that it was loaded from, and over those of a scene's meshes that `repair` patched."""
        self._save(library.navcheck_save_in_place, self._c_options(options))

    def encode(self, format: str, **options: OptionValue) -> bytes:
        """The bytes that `save` would write."""
        data, left_behind = take_bytes(library.navcheck_encode(self._handle, c_text(format), self._c_options(options)))
        if left_behind:
            warnings.warn(left_behind, stacklevel=2)
        return data

    @property
    def vertices(self) -> memoryview:
        """Records of x and y, which are whole, and z. This, `faces` and `twins` are the level's own memory."""
        geometry = self._geometry
        return memoryview(borrowed(CVertex, geometry.vertices, geometry.vertex_count, self._handle)).toreadonly()

    @property
    def faces(self) -> memoryview:
        """Three vertices for each face, clockwise from above."""
        return self._for_each_corner(self._geometry.corners)

    @property
    def twins(self) -> memoryview:
        """For edge k of face f, the edge across it as 3 * face + edge, or -1 at a wall."""
        return self._for_each_corner(self._geometry.twins)

    @property
    def positions(self) -> memoryview:
        """A copy of the vertices as rows of x, y, z."""
        memory = (ctypes.c_double * (3 * self._geometry.vertex_count))()
        library.navcheck_copy_geometry_positions(self._handle, memory)
        return shown(memory, "d", 3)

    @property
    def corner_heights(self) -> memoryview:
        """Three for each face. At a step they differ from the vertices' own."""
        memory = (ctypes.c_float * (3 * self._geometry.face_count))()
        library.navcheck_copy_geometry_heights(self._handle, memory)
        return shown(memory, "f", 3)

    @property
    def source_polygons(self) -> memoryview:
        """For each face, the source's polygon that it came from, through import and repair; or -1."""
        memory = (ctypes.c_int32 * self._geometry.face_count)()
        if not library.navcheck_copy_geometry_sources(self._handle, memory, None):
            raise MemoryError
        return shown(memory, "i")

    @property
    def links(self) -> memoryview:
        """For each one-way off-mesh connection, x, y, z of its start and of its end."""
        count = library.navcheck_copy_links(self._handle, None, 0)
        memory = (ctypes.c_double * (6 * count))()
        library.navcheck_copy_links(self._handle, memory, count)
        return shown(memory, "d", 6)

    def attribute(self, name: Attribute, absent: int = -1) -> memoryview:
        """One value for each face."""
        memory = (ctypes.c_int32 * self._geometry.face_count)()
        library.navcheck_copy_geometry_attribute(self._handle, ATTRIBUTES.index(name), absent, memory)
        return shown(memory, "i")

    def stand(self, point: Sequence[float]) -> GroundPoint | None:
        """Where a marker there stands. This and the queries below need a mesh with no errors."""
        return self._ground_point(library.navcheck_stand, point)

    def nearest_ground(self, point: Sequence[float]) -> GroundPoint | None:
        """The point of the ground that is nearest in space to x, y, z."""
        return self._ground_point(library.navcheck_nearest_ground, point)

    def cast_ray(self, start: Sequence[float], towards: Sequence[float]) -> GroundPoint | None:
        """Where a straight walk ends: at its aim, or at a wall. None if the start is off the mesh."""
        end = CGroundPoint()
        if library.navcheck_cast_ray(self._walker, _c_point(start), _c_point(towards), ctypes.byref(end)) < 0:
            return None
        return GroundPoint(point_of(end.at), end.face)

    def clearance(self, point: Sequence[float]) -> float | None:
        """The distance to the nearest wall. None off the mesh."""
        with self._walking:
            return number_if_any(library.navcheck_clearance_at(self._walker, _c_point(point)))

    def find_route(self, start: Sequence[float], goal: Sequence[float], radius: float = 0) -> Route:
        """As `route`, but without the `gap` and `barred_by`. Only the first call takes time for the whole mesh."""
        if not 0 <= radius < math.inf:
            raise ValueError(f"{radius} is not a radius")
        with self._walking:
            walker = self._walker
            found = library.navcheck_find_route(walker, _c_point(start), _c_point(goal), radius)
            if not found:
                raise MemoryError
            return route_of(found.contents)

    def _save(self, function: Any, *arguments: object) -> None:
        message = ctypes.create_string_buffer(1 << 16)
        if not function(self._handle, *arguments, message, len(message)):
            raise Error(python_text(message.value))
        if message.value:
            warnings.warn(python_text(message.value), stacklevel=3)

    def _c_options(self, more: Mapping[str, OptionValue]) -> Handle:
        if idle := _ONLY_FOR_LOADING.intersection(more):
            raise ValueError(f"{', '.join(sorted(idle))} can only be given when a level is loaded")
        return c_options({**self._options, **more}, self._path)

    def _derived(self, function: Any, more: Mapping[str, OptionValue], *levels: Handle) -> Level:
        return Level(function(*levels, self._c_options(more)), {**self._options, **more}, self._path)

    @property
    def _geometry(self) -> Any:
        found = library.navcheck_level_geometry(self._handle)
        return found.contents if found else CGeometry()

    def _for_each_corner(self, address: int | None) -> memoryview:
        return shown(borrowed(ctypes.c_int32, address, 3 * self._geometry.face_count, self._handle), "i", 3)

    @cached_property
    def _walker(self) -> Handle:
        pointer = library.navcheck_walker_new(self._handle, self._c_options({}))
        if not pointer:
            raise Error("only a mesh with no errors can be queried; repair() it first")
        return Handle(pointer, library.navcheck_walker_free)

    def _ground_point(self, function: Any, point: Sequence[float]) -> GroundPoint | None:
        found = CGroundPoint()
        is_found = function(self._walker, _c_point(point), ctypes.byref(found))
        return GroundPoint(point_of(found.at), found.face) if is_found else None


def _c_levels(levels: Sequence[Level]) -> ctypes.Array[ctypes.c_void_p]:
    return (ctypes.c_void_p * len(levels))(*(level._handle._as_parameter_ for level in levels))


def report(levels: Sequence[Level], format: str = "text", **options: OptionValue) -> str:
    """One report on many levels."""
    if format == "glb":
        raise ValueError('a report is text, so ask for "gltf"')
    made = library.navcheck_report(_c_levels(levels), len(levels), c_text(format), c_options(options, None))
    return python_text(take_bytes(made)[0])


def write_baseline(levels: Sequence[Level], path: AnyPath) -> None:
    """Accepts the present warnings and notes of levels that were loaded from files, for the option `baseline`."""
    take_bytes(library.navcheck_write_baseline(_c_levels(levels), len(levels), c_text(path)))
