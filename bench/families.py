"""Levels as designers build them, each of any size: on a grid, in rows, stacked, or cut into long thin faces."""

import base64
import dataclasses
import math
import struct
from collections.abc import Callable, Iterable

# East, north and up, in metres.
Point = tuple[float, float, float]
# Counter-clockwise from above.
Polygon = list[Point]


@dataclasses.dataclass
class Level:
    polygons: list[Polygon]
    start: Point
    goal: Point

    def turned(self, degrees: float) -> "Level":
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def turn(at: Point) -> Point:
            return at[0] * cosine - at[1] * sine, at[0] * sine + at[1] * cosine, at[2]

        return Level([list(map(turn, polygon)) for polygon in self.polygons], turn(self.start), turn(self.goal))

    def edited(self) -> "Level":
        """The same without one polygon in a hundred."""
        kept = [polygon for index, polygon in enumerate(self.polygons) if index % 101 != 50]
        return Level(kept, self.start, self.goal)

    def as_obj(self) -> str:
        """One polygon in 53 is water, which is surface type 1."""
        numbers: dict[str, int] = {}
        faces = []
        for index, polygon in enumerate(self.polygons):
            corners = (numbers.setdefault(f"v {place(at, ' ')}", len(numbers) + 1) for at in polygon)
            material = {0: "usemtl floor\n", 52: "usemtl water\n"}.get(index % 53, "")
            faces.append(f"{material}f {' '.join(map(str, corners))}")
        return "\n".join([*numbers, *faces, ""])


def place(at: Point, separator: str = ",") -> str:
    """As OBJ has it, with y up."""
    return separator.join(f"{round(value, 2) + 0.0:.2f}" for value in (at[0], at[2], -at[1]))


def rectangle(x: float, y: float, width: float, depth: float, height: float = 0, rise: float = 0) -> Polygon:
    """It rises towards the east."""
    east, north = x + width, y + depth
    return [(x, y, height), (east, y, height + rise), (east, north, height + rise), (x, north, height)]


def on_grid(cells: Iterable[tuple[int, int]], side: float = 1) -> Level:
    """The route is from the first cell to the last."""
    squares = [rectangle(x * side, y * side, side, side) for x, y in cells]
    start, goal = ((square[0][0] + side / 2, square[0][1] + side / 2, 0.0) for square in (squares[0], squares[-1]))
    return Level(squares, start, goal)


def square_of(side: int, is_floor: Callable[[int, int], bool]) -> Level:
    return on_grid((x, y) for y in range(side) for x in range(side) if is_floor(x, y))


def corridor(alcoves: int) -> Level:
    """It is 2 m wide, and its last cell is an alcove."""
    return on_grid((x, y) for x in range(2 * alcoves) for y in range(2 + x % 2))


def colonnade(alcoves: int) -> Level:
    """A corridor with alcoves on both sides."""
    return on_grid((x, y) for x in range(2 * alcoves) for y in (range(-1, 3) if x % 2 else range(2)))


def pillars(count: int) -> Level:
    return square_of(3 * math.isqrt(count) + 2, lambda x, y: x % 3 != 2 or y % 3 != 2)


def rooms(count: int) -> Level:
    """Each is 3 m square, with a door in every wall."""
    return square_of(4 * math.isqrt(count) - 1, lambda x, y: (x % 4 != 3 and y % 4 != 3) or 1 in (x % 4, y % 4))


def serpentine(cells: int) -> Level:
    side = math.isqrt(2 * cells) // 4 * 4 + 1
    return square_of(side, lambda x, y: y % 2 == 0 or x == (side - 1 if y % 4 == 1 else 0))


def islands(count: int) -> Level:
    return square_of(2 * math.isqrt(count), lambda x, y: x % 2 == 0 and y % 2 == 0)


def terrain(cells: int) -> Level:
    def lifted(at: Point) -> Point:
        return at[0], at[1], 2 * math.sin(at[0] / 9) * math.cos(at[1] / 7)

    flat = square_of(math.isqrt(cells), lambda x, y: True)
    return Level([list(map(lifted, polygon)) for polygon in flat.polygons], lifted(flat.start), lifted(flat.goal))


def book(pages: int) -> Level:
    """All its faces share one edge."""
    faces: list[Polygon] = []
    for page in range(pages):
        side = -1 if page % 3 == 0 else 1
        faces.append([(-5 * side, 0, 0), (5 * side, 0, 0), (0, 5 * side, page * 0.03)])
    return Level(faces, (0, 0.1, 0), (0, -0.1, 0))


def terrace(count: int, depth: float) -> Level:
    """Rooms stand along one edge of a floor, which has no vertex for them."""
    beside = [rectangle(3 * room + 0.5, depth, 2, 3) for room in range(count)]
    return Level([rectangle(0, 0, 3 * count, depth), *beside], (1, 1, 0), (3 * count - 1.5, depth + 1, 0))


def floors_over_one(count: int, height: float) -> Level:
    side = math.isqrt(count)
    small = [rectangle(3 * x + 1, 3 * y + 1, 1, 1, height) for y in range(side) for x in range(side)]
    return Level([rectangle(0, 0, 3 * side, 3 * side), *small], (0.5, 0.5, 0), (3 * side - 0.5, 3 * side - 0.5, 0))


def storeys(count: int) -> Level:
    floors = [rectangle(5 * x, 5 * y, 5, 5, 3 * storey) for storey in range(count) for x in (0, 1) for y in (0, 1)]
    return Level(floors, (1, 1, 0), (9, 9, 3 * count - 3))


def stairwell(count: int) -> Level:
    """Two ramps and two landings to each storey."""
    polygons = []
    for height in range(0, 4 * count, 4):
        polygons += [rectangle(0, y, 2, depth, height) for y, depth in ((0, 2), (2, 1), (3, 2))]
        polygons.append(rectangle(2, 0, 6, 2, height, 2))
        polygons += [rectangle(8, y, 2, depth, height + 2) for y, depth in ((0, 2), (2, 1), (3, 2))]
        polygons.append(rectangle(2, 3, 6, 2, height + 4, -2))
    return Level(polygons, (1, 1, 0), (9, 1, 4 * count - 2))


def plaza(faces: int) -> Level:
    """It is round, and its faces all meet in the middle."""
    radius = faces / 4
    angles = (2 * math.pi * corner / faces for corner in range(faces))
    rim = [(radius * math.cos(angle), radius * math.sin(angle), 0.0) for angle in angles]
    return Level([[(0, 0, 0), rim[k - 1], rim[k]] for k in range(faces)], (0, -radius / 2, 0), (1, radius / 2, 0))


def fans(faces: int) -> Level:
    """A yard between two jagged walls. Each is a fan of faces from the far corner."""
    side = faces // 2
    south = [(float(k), -0.2 * (k % 2), 0.0) for k in range(side + 1)]
    north = [(float(k), side + 0.2 * (k % 2), 0.0) for k in range(side + 1)]
    polygons = [[south[0], north[k + 1], north[k]] for k in range(side)]
    polygons += [[north[side], south[k], south[k + 1]] for k in range(side)]
    return Level(polygons, (2, 3, 0), (side - 3, side - 2, 0))


def planks(count: int) -> Level:
    """A square floor of strips that run right across it."""
    side = count / 2
    return Level([rectangle(0, plank / 2, side, 0.5) for plank in range(count)], (1, 1, 0), (side - 1, side - 1, 0))


@dataclasses.dataclass
class Family:
    make: Callable[[int], Level]
    small: int
    # Globs of the commands whose job grows faster than this level does.
    spared: tuple[str, ...] = ()


# The job of sampling a level is its area, which for these is a hundred times as large.
WIDE = ("sampled*",)
# The pages of a book all overlap near its spine, so whatever compares or merges them has a job for each pair.
PAIRED = ("sampled*", "diff*", "*join", "patch*", "*Godot")

FAMILIES = {
    "corridor": Family(corridor, 400),
    "colonnade": Family(colonnade, 400),
    "pillars": Family(pillars, 900),
    "rooms": Family(rooms, 256),
    "serpentine": Family(serpentine, 3000),
    "islands": Family(islands, 1600),
    "terrain": Family(terrain, 3600),
    "book": Family(book, 1000, PAIRED),
    "street": Family(lambda count: terrace(count, 4), 400),
    "yard": Family(lambda count: terrace(count, count / 2), 400, WIDE),
    "rugs": Family(lambda count: floors_over_one(count, 0), 900),
    "tables": Family(lambda count: floors_over_one(count, 1), 900),
    "storeys": Family(storeys, 150),
    "stairwell": Family(stairwell, 100),
    "plaza": Family(plaza, 2000, WIDE),
    "fans": Family(fans, 2000, WIDE),
    "planks": Family(planks, 1000, WIDE),
}


def tile_map(side: int, lost_every: int | None = None) -> str:
    """A square map of whole tiles, with a gap in every ninth cell."""
    floor = ((x, y) for y in range(side) for x in range(side) if x % 3 != 1 or y % 3 != 1)
    kept = (cell for index, cell in enumerate(floor) if lost_every is None or index % lost_every != lost_every // 2)
    cells = b"".join(struct.pack("<2h4H", x, y, 0, 0, 0, 0) for x, y in kept)
    return f"""[gd_scene format=4]
[sub_resource type="NavigationPolygon" id="p"]
vertices = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
polygons = [PackedInt32Array(0, 1, 2, 3)]
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0/navigation_layer_0/polygon = SubResource("p")
[sub_resource type="TileSet" id="t"]
navigation_layer_0/layers = 1
sources/0 = SubResource("a")
[node name="Ground" type="TileMapLayer"]
tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + cells).decode()}")
tile_set = SubResource("t")
"""


def linked_regions(count: int, lost_every: int | None = None) -> str:
    """A Godot scene of square regions in rows. Those of a row all but touch, and links lead from row to row."""
    side = math.isqrt(count)
    nodes = []
    for index in range(side * side):
        x, y = index % side * 100.5, index // side * 150
        if lost_every is None or index % lost_every != lost_every // 2:
            nodes.append(f"""[node name="Floor{index}" type="NavigationRegion2D" parent="."]
position = Vector2({x}, {y})
navigation_polygon = SubResource("p")
[node name="Jump" type="NavigationLink2D" parent="Floor{index}"]
start_position = Vector2(50, 90)
end_position = Vector2(50, 160)
[node name="Spot" type="Marker2D" parent="Floor{index}"]
position = Vector2(50, 50)""")
    head = """[gd_scene format=3]
[sub_resource type="NavigationPolygon" id="p"]
vertices = PackedVector2Array(0, 0, 100, 0, 100, 100, 0, 100)
polygons = [PackedInt32Array(0, 1, 2, 3)]
[node name="World" type="Node2D"]"""
    return "\n".join([head, *nodes, ""])
