# Makes seeded scenes with layers, links, costs, disabled regions and viewports, and records for trips on each the least
# search limit with which Godot arrives, or 0 if it never does. Every fourth scene is in two dimensions.
extends SceneTree

const TRIPS := 40
const SIDE := 4
const MASKS: Array[int] = [1, 1, 1, 1, 1, 1, 3, 3, 2, 5, 0]

var random := RandomNumberGenerator.new()
var is_2d := false


func _init() -> void:
	await process_frame
	var lines := PackedStringArray()
	for level in int(OS.get_cmdline_user_args()[0]):
		random.seed = level
		is_2d = level % 4 == 3
		var scene := make_scene(level % 2 == 0)
		var packed := PackedScene.new()
		packed.pack(scene)
		ResourceSaver.save(packed, "res://walks/%d.tscn" % level)
		root.add_child(scene)
		for frame in 8:
			await physics_frame
		var regions := scene.find_children("Room*", "", false)
		for trip in TRIPS:
			var ends := [place_in(regions), place_in(regions)]
			var mask: int = [1, 1, 2, 3, 7][random.randi() % 5]
			var numbers := []
			for end: Variant in ends:
				numbers += [end.x, -end.y, 0] if is_2d else [end.x, -end.z, end.y]
			lines.append("%d %.6f %.6f %.6f %.6f %.6f %.6f %d %d" % ([level] + numbers + [mask, need_of(ends, mask)]))
		scene.free()
	FileAccess.open("res://walks/answers.txt", FileAccess.WRITE).store_string("\n".join(lines) + "\n")
	quit()


# A square of the floor is 4 m, or 400 pixels.
func vector(x: float, y: float, height := 0.0) -> Variant:
	return Vector2(x, y) * 100 if is_2d else Vector3(x, height, y)


func make_mesh(cuts: int) -> Resource:
	var mesh: Resource = NavigationPolygon.new() if is_2d else NavigationMesh.new()
	var vertices := []
	for row in cuts + 1:
		for column in cuts + 1:
			vertices.append(vector(4.0 * column / cuts, 4.0 * row / cuts))
	mesh.set_vertices(PackedVector2Array(vertices) if is_2d else PackedVector3Array(vertices))
	for row in cuts:
		for column in cuts:
			var first := row * (cuts + 1) + column
			mesh.add_polygon(PackedInt32Array([first, first + 1, first + cuts + 2, first + cuts + 1]))
	return mesh


func add(node: Node, parent: Node, scene: Node, label: String) -> void:
	node.name = label
	parent.add_child(node)
	node.owner = scene


func make_scene(is_on_grid: bool) -> Node:
	var scene: Node = Node2D.new() if is_2d else Node3D.new()
	scene.name = "Level"
	var angle := 0.0 if is_on_grid else random.randf() * TAU
	scene.rotation = angle if is_2d else Vector3(0, angle, 0)
	var viewport := SubViewport.new()
	viewport.own_world_3d = random.randi() % 3 != 0
	add(viewport, scene, scene, "Viewport")
	var inner: Node = Node2D.new() if is_2d else Node3D.new()
	inner.rotation = scene.rotation
	add(inner, viewport, scene, "Inner")
	var meshes := [make_mesh(2), make_mesh(4)]
	for cell in SIDE * SIDE:
		var fate := random.randi() % 14
		if fate == 0:
			continue
		var region: Node = NavigationRegion2D.new() if is_2d else NavigationRegion3D.new()
		region.set("navigation_polygon" if is_2d else "navigation_mesh", meshes[int(cell % SIDE == 0)])
		region.position = vector(4 * (cell % SIDE), 4 * (cell / SIDE))
		region.enabled = fate != 1
		region.navigation_layers = MASKS[random.randi() % MASKS.size()]
		region.travel_cost = 3 if fate == 2 else 1
		add(region, inner if fate == 3 else scene, scene, "Room%d" % cell)
	for index in 4:
		var link: Node = NavigationLink2D.new() if is_2d else NavigationLink3D.new()
		for end: String in ["start_position", "end_position"]:
			link.set(end, vector(random.randf() * 4 * SIDE, random.randf() * 4 * SIDE, 0.1))
		link.bidirectional = random.randi() % 2 == 0
		link.navigation_layers = MASKS[random.randi() % MASKS.size()]
		add(link, scene, scene, "Link%d" % index)
	return scene


func place_in(regions: Array[Node]) -> Variant:
	var region := regions[random.randi() % regions.size()]
	return region.global_transform * vector(random.randf_range(1.1, 2.9), random.randf_range(1.1, 2.9))


func arrives(ends: Array, mask: int, limit: int) -> bool:
	var query: RefCounted = NavigationPathQueryParameters2D.new() if is_2d else NavigationPathQueryParameters3D.new()
	var result: RefCounted = NavigationPathQueryResult2D.new() if is_2d else NavigationPathQueryResult3D.new()
	query.map = root.world_2d.navigation_map if is_2d else root.world_3d.navigation_map
	query.start_position = ends[0]
	query.target_position = ends[1]
	query.navigation_layers = mask
	query.path_search_max_polygons = limit
	if is_2d:
		NavigationServer2D.query_path(query, result)
	else:
		NavigationServer3D.query_path(query, result)
	var near := 1.0 if is_2d else 0.01
	return result.path.size() > 0 and result.path[0].distance_to(ends[0]) < near and result.path[-1].distance_to(ends[1]) < near


func need_of(ends: Array, mask: int) -> int:
	if not arrives(ends, mask, 0):
		return 0
	var limit := 1
	while not arrives(ends, mask, limit):
		limit += 1
	return limit
