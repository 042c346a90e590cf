"""What the library says, as plain values. Positions are x, y, z in mesh units."""

from __future__ import annotations

import ctypes
import itertools
import math
from dataclasses import dataclass, field
from typing import Any, Callable, Iterator, Literal, Tuple

from ._library import NONE, Handle, library, python_text

Point = Tuple[float, float, float]
Severity = Literal["error", "warning", "note"]
RouteStatus = Literal["open", "too-narrow", "blocked", "off-mesh", "too-far"]

_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
_ROUTE_STATUSES: tuple[RouteStatus, ...] = ("open", "too-narrow", "blocked", "off-mesh", "too-far")


@dataclass(frozen=True)
class Subject:
    """A face, one of its edges, or a vertex."""

    face: int | None
    edge: int | None
    vertex: int | None


@dataclass(frozen=True)
class Finding:
    """One broken rule at one place, with the fields of the JSON report. For a change, `rule` is the repair's action."""

    rule: str
    severity: Severity
    message: str
    detail: str
    face: int | None
    edge: int | None
    vertex: int | None
    related: tuple[Subject, ...]
    position: Point | None
    source_position: Point | None
    line: int | None
    column: int | None
    offset: int | None
    part: str
    excerpt: str
    polygon: int | None
    tile: str
    region: str
    area: float | None
    width: float | None
    gap: tuple[Point, Point] | None
    ground: tuple[tuple[Point, ...], ...] = field(repr=False)
    """For a comparison, the ground that it is about, as convex polygons."""
    nearest: tuple[Point, Point] | None = None
    cause: str = ""
    """For an island or a blocked route: "crack", "radius", "step", "headroom" or "slope", if that can be told."""
    remedy: str = ""
    object: str = ""
    """For Unity, the path of the object in its scene."""
    agent_type: str = ""


@dataclass(frozen=True)
class Leg:
    """A part of a route that is all walked, or else is one link."""

    is_link: bool
    points: tuple[Point, ...]
    length: float
    name: str


@dataclass(frozen=True)
class Route:
    """True when it is open."""

    status: RouteStatus
    start: Point | None
    goal: Point | None
    start_name: str
    goal_name: str
    radius: float
    length: float | None
    points: tuple[Point, ...]
    width: float | None
    narrowest: tuple[Point, Point] | None
    gap: tuple[Point, Point] | None
    legs: tuple[Leg, ...] = ()
    start_moved: float = 0
    goal_moved: float = 0
    barred_by: str = ""
    options_to_pass: str = ""
    search_need: int | None = None
    cause: str = ""
    agent_type: str = ""
    obstacle: str = ""
    """For Unity, the path of the obstacle that blocks it or makes it too narrow."""

    @property
    def links_used(self) -> int:
        return sum(leg.is_link for leg in self.legs)

    def __bool__(self) -> bool:
        return self.status == "open"


@dataclass(frozen=True)
class GroundPoint:
    position: Point
    face: int


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    on_by_default: bool
    summary: str
    explanation: str
    remedy: str


def entries(entry_at: Callable[[int], Any]) -> Iterator[Any]:
    """Of a list that ends in NULL."""
    return (entry.contents for entry in itertools.takewhile(bool, map(entry_at, itertools.count())))


def point_of(numbers: Any) -> Point:
    return numbers[0], numbers[1], numbers[2]


def _point_if_any(numbers: Any) -> Point | None:
    return None if math.isnan(numbers[0]) else point_of(numbers)


def _pair_if_any(link: Any) -> tuple[Point, Point] | None:
    return None if math.isnan(link.start[0]) else (point_of(link.start), point_of(link.end))


def number_if_any(number: float) -> float | None:
    return None if math.isnan(number) else number


def _index_if_any(index: int) -> int | None:
    return None if index == NONE else index


def _subject_of(record: Any) -> Subject:
    return Subject(_index_if_any(record.face), _index_if_any(record.edge), _index_if_any(record.vertex))


def _polygon_of(level: Handle, finding: int, polygon: int) -> tuple[Point, ...]:
    count = ctypes.c_size_t()
    corners = library.navcheck_remark_ground(level, finding, polygon, ctypes.byref(count))
    return tuple(map(point_of, corners[: count.value]))


def remarks_of(level: Handle, which: int) -> tuple[Finding, ...]:
    return tuple(
        Finding(
            rule=python_text(remark.name),
            severity=_SEVERITIES[remark.severity],
            message=python_text(remark.message),
            detail=python_text(remark.detail),
            face=_index_if_any(remark.face),
            edge=_index_if_any(remark.edge),
            vertex=_index_if_any(remark.vertex),
            related=tuple(map(_subject_of, remark.related[: remark.related_count])),
            position=_point_if_any(remark.position),
            source_position=_point_if_any(remark.source_position),
            line=remark.line or None,
            column=remark.column or None,
            offset=None if remark.offset < 0 else remark.offset,
            part=python_text(remark.part),
            excerpt=python_text(remark.excerpt),
            polygon=_index_if_any(remark.polygon),
            tile=python_text(remark.tile),
            region=python_text(remark.region),
            area=number_if_any(remark.area),
            width=number_if_any(remark.width),
            gap=_pair_if_any(remark.gap),
            ground=tuple(_polygon_of(level, index, polygon) for polygon in range(remark.ground_count)),
            nearest=_pair_if_any(remark.nearest),
            cause=python_text(remark.cause),
            remedy=python_text(remark.remedy),
            object=python_text(remark.object),
            agent_type=python_text(remark.agent_type),
        )
        for index, remark in enumerate(entries(lambda index: library.navcheck_remark_at(level, which, index)))
    )


def route_of(route: Any) -> Route:
    points = tuple(map(point_of, route.points[: route.point_count]))
    return Route(
        status=_ROUTE_STATUSES[route.status],
        start=_point_if_any(route.ends.start),
        goal=_point_if_any(route.ends.end),
        start_name=python_text(route.start_name),
        goal_name=python_text(route.goal_name),
        radius=route.radius,
        length=number_if_any(route.length),
        points=points,
        width=number_if_any(route.width),
        narrowest=_pair_if_any(route.narrowest),
        gap=_pair_if_any(route.gap),
        legs=tuple(
            Leg(bool(leg.is_link), points[leg.first : leg.last + 1], leg.length, python_text(leg.name))
            for leg in route.legs[: route.leg_count]
        ),
        start_moved=route.moved[0],
        goal_moved=route.moved[1],
        barred_by=python_text(route.barred_by),
        options_to_pass=python_text(route.options_to_pass),
        search_need=route.search_need or None,
        cause=python_text(route.cause),
        agent_type=python_text(route.agent_type),
        obstacle=python_text(route.obstacle),
    )


def rules() -> tuple[Rule, ...]:
    """Every rule, of every engine."""
    return tuple(
        Rule(
            python_text(rule.name),
            _SEVERITIES[rule.severity],
            bool(rule.is_on_by_default),
            *map(python_text, (rule.summary, rule.explanation, rule.remedy)),
        )
        for rule in entries(library.navcheck_rule_at)
    )
