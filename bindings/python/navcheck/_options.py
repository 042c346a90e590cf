"""Keyword options, as the C library takes them."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from typing import Any, Mapping, Sequence, Union

from ._library import AnyPath, Handle, c_text, library, python_text

Place = Union[str, Sequence[float]]
OptionValue = Union[None, bool, float, AnyPath, Sequence[Any], Mapping[str, Any]]

# Each item of these is one use of the option. Any other list is one value with commas.
_REPEATED = ("goal", "object", "skip_object")
# The order in which the command applies them, so that `ignore` has the last word on a rule.
_EARLY = ("config", "select", "enable", "fail_on")
_LATE = ("ignore",)
_OF_A_ROUTE = ("layers", "not_layers", "not_surfaces", "max_step", "max_slope", "search_limit", "agent_type")
# A number counts from 1, so a mask is text, such as "0x10".
Layers = Union[int, str, Sequence[Union[int, str]]]


@dataclass(frozen=True)
class RequiredRoute:
    """For the option `routes`, like a `[[route]]` of navcheck.toml."""

    start: Place
    goal: Place
    radius: float | None = None
    max_length: float | None = None
    blocked: bool = False
    layers: Layers | None = None
    not_layers: Layers | None = None
    not_surfaces: Sequence[int | str] | None = None
    max_step: float | None = None
    max_slope: float | None = None
    search_limit: int | None = None
    agent_type: int | str | None = None


def _spelt(value: Any) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if isinstance(value, (str, os.PathLike)):
        return c_text(value)
    if hasattr(value, "__len__"):
        return b",".join(map(_spelt, value))
    return str(int(value) if float(value).is_integer() else float(value)).encode()


def _require(problem: bytes | None, name: str) -> None:
    if problem:
        raise ValueError(f"{name}: {python_text(problem)}")


def _or_nan(length: float | None) -> float:
    return math.nan if length is None else length


def _set(handle: Handle, name: str, value: Any) -> None:
    if name == "routes":
        for route in value:
            lengths = _or_nan(route.radius), _or_nan(route.max_length)
            ends = _spelt(route.start), _spelt(route.goal)
            _require(library.navcheck_options_add_route(handle, *ends, *lengths, route.blocked), name)
            for option in _OF_A_ROUTE:
                if (given := getattr(route, option)) is not None:
                    spelt = c_text(option.replace("_", "-")), _spelt(given)
                    _require(library.navcheck_options_set_for_route(handle, *spelt), option)
    elif name == "companions":
        for path, content in value.items():
            _require(library.navcheck_options_add_companion(handle, c_text(path), bytes(content), len(content)), name)
    else:
        if isinstance(value, Mapping):
            uses = [c_text(key) + b"=" + _spelt(item) for key, item in value.items()]
        elif isinstance(value, str) or not hasattr(value, "__len__"):
            uses = [_spelt(value)]
        elif name in _REPEATED and all(hasattr(item, "__len__") for item in value):
            uses = [_spelt(item) for item in value]
        else:
            uses = [_spelt(value)] if len(value) else []
        for use in uses:
            _require(library.navcheck_options_set(handle, c_text(name.rstrip("_").replace("_", "-")), use), name)


def c_options(options: Mapping[str, OptionValue], mesh_path: AnyPath | None) -> Handle:
    """`config` is a navcheck.toml, or True for the nearest one above the mesh. None leaves an option as it is."""
    handle = Handle(library.navcheck_options_new(), library.navcheck_options_free)
    _set(handle, "level_exports", True)
    _set(handle, "task", "check")
    for name in sorted(
        options, key=lambda name: _EARLY.index(name) if name in _EARLY else len(_EARLY) + (name in _LATE)
    ):
        value = options[name]
        if name == "config" and value:
            if value is True and mesh_path is None:
                raise ValueError("config: this level has no file to look above, so name the navcheck.toml")
            config = None if value is True else _spelt(value)
            _require(library.navcheck_options_configure(handle, c_text(mesh_path or "-"), config), name)
        elif name != "config" and value is not None:
            _set(handle, name, value)
    return handle
