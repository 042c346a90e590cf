"""Finds the faults in navigation meshes, proves routes, and repairs.

Keyword options are those of the command, with `_` for `-`: `load("dock.glb", max_step=40, ignore=["island"])`.
"""

from ._library import Error, library
from ._options import OptionValue, RequiredRoute
from ._records import Finding, GroundPoint, Leg, Route, Rule, Subject, rules
from .level import Level, report, write_baseline
from .loading import from_arrays, from_polygons, load, load_bytes, load_tiles

__version__: str = library.navcheck_version().decode()

__all__ = [
    "Error",
    "Finding",
    "GroundPoint",
    "Leg",
    "Level",
    "OptionValue",
    "RequiredRoute",
    "Route",
    "Rule",
    "Subject",
    "from_arrays",
    "from_polygons",
    "load",
    "load_bytes",
    "load_tiles",
    "report",
    "rules",
    "write_baseline",
]
