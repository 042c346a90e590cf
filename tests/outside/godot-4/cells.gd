# Makes seeded tile maps and grid maps, saves each as text and as binary, and records Godot's count of polygons and
# whether it arrives on some trips. The scenes take turns as TileMapLayer, TileMap and GridMap.
extends SceneTree

const TRIPS := 24
const SIDE := 5
const HALF := Vector2(32, 16)
# For each of Godot's tile shapes, in halves of a tile.
const OUTLINES := [
	[Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)],
	[Vector2(0, -1), Vector2(1, 0), Vector2(0, 1), Vector2(-1, 0)],
	[Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)],
	[Vector2(0, -1), Vector2(1, -0.5), Vector2(1, 0.5), Vector2(0, 1), Vector2(-1, 0.5), Vector2(-1, -0.5)],
]

var random := RandomNumberGenerator.new()


func _init() -> void:
	await process_frame
	var lines := PackedStringArray()
	for level in int(OS.get_cmdline_user_args()[0]):
		random.seed = level
		var is_2d := level % 3 != 2
		var scene: Node = tile_map(level % 3 == 0, level / 3 % 4) if is_2d else grid_map()
		scene.name = "Ground"
		var angle := 0.0 if level % 2 == 0 else random.randf() * TAU
		scene.rotation = angle if is_2d else Vector3(0, angle, 0)
		var packed := PackedScene.new()
		packed.pack(scene)
		ResourceSaver.save(packed, "res://cells/%d.tscn" % level)
		ResourceSaver.save(packed, "res://cells/%d.scn" % level, ResourceSaver.FLAG_COMPRESS)
		root.add_child(scene)
		for frame in 8:
			await physics_frame
		var server: Object = NavigationServer2D if is_2d else NavigationServer3D
		var map: RID = root.world_2d.navigation_map if is_2d else root.world_3d.navigation_map
		var cells: Array = scene.get_used_cells(0) if level % 3 == 1 else scene.get_used_cells()
		for trip in TRIPS:
			var numbers := [level, server.get_process_info(4)]
			var ends := []
			for end in 2:
				var at: Variant = scene.to_global(scene.map_to_local(cells[random.randi() % cells.size()]))
				ends.append(at)
				numbers += [at.x, -at.y, 0] if is_2d else [at.x, -at.z, at.y]
			var path: Variant = server.map_get_path(map, ends[0], ends[1], true)
			numbers.append(int(path.size() > 0 and path[-1].distance_to(ends[1]) < 0.1))
			lines.append("%d %d %.4f %.4f %.4f %.4f %.4f %.4f %d" % numbers)
		scene.free()
	FileAccess.open("res://cells/answers.txt", FileAccess.WRITE).store_string("\n".join(lines) + "\n")
	quit()


# Tile 0 is nearly whole. Tile 1 reaches only two sides of its cell, so that flips and turns matter.
func tile_map(is_layer: bool, shape: int) -> Node:
	var tiles := TileSet.new()
	tiles.tile_shape = shape
	tiles.tile_layout = random.randi() % 6
	tiles.tile_size = HALF * 2
	tiles.add_navigation_layer()
	var source := TileSetAtlasSource.new()
	source.texture = PlaceholderTexture2D.new()
	source.texture.size = Vector2(32, 16)
	tiles.add_source(source)
	for tile in 2:
		source.create_tile(Vector2i(tile, 0))
		var corners: Array = OUTLINES[shape].slice(0, 3) + [-OUTLINES[shape][1] / 4] if tile else OUTLINES[shape]
		var polygon := NavigationPolygon.new()
		polygon.vertices = corners.map(func(at: Vector2) -> Vector2: return at * HALF)
		polygon.add_polygon(range(corners.size()))
		source.get_tile_data(Vector2i(tile, 0), 0).set_navigation_polygon(0, polygon)
	var node: Node = TileMapLayer.new() if is_layer else TileMap.new()
	node.tile_set = tiles
	for cell in SIDE * SIDE:
		if random.randi() % 5 < 3:
			var tile := Vector2i(int(shape != 3 and random.randi() % 3 == 0), 0)
			var words := [Vector2i(cell % SIDE - 2, cell / SIDE - 2), 0, tile, random.randi() % 4 << 12]
			node.callv("set_cell", words if is_layer else [0] + words)
	return node


func grid_map() -> Node:
	var node := GridMap.new()
	node.bake_navigation = true
	node.mesh_library = MeshLibrary.new()
	for item in 2:
		var mesh := NavigationMesh.new()
		var back := Vector3(-0.25, 0, 0.25) if item else Vector3(-1, 0, 1)
		mesh.vertices = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), back]
		mesh.add_polygon(range(4))
		node.mesh_library.create_item(item)
		node.mesh_library.set_item_navigation_mesh(item, mesh)
	for cell in SIDE * SIDE:
		if random.randi() % 5 < 4:
			var upright: int = [0, 10, 16, 22][random.randi() % 4]
			node.set_cell_item(Vector3i(cell % SIDE - 2, 0, cell / SIDE - 2), random.randi() % 2, upright)
	return node
