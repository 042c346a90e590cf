# With "make", bakes seeded levels, damages them, and records which paths arrive. With "judge", walks the same paths on
# the files as navcheck has patched them.
extends SceneTree

const LEVELS := 24
const TRIPS := 150
const EXTENSIONS: Array[String] = ["tres", "res", "tscn", "scn"]


func _init() -> void:
	await process_frame
	var lost := 0
	if OS.get_cmdline_user_args()[0] == "make":
		await make()
	else:
		lost = await judge()
	quit(1 if lost > 0 else 0)


func path_of(level: int) -> String:
	return "res://levels/%d.%s" % [level, EXTENSIONS[level % 4]]


func bake(random: RandomNumberGenerator, is_on_grid: bool) -> NavigationMesh:
	var geometry := NavigationMeshSourceGeometryData3D.new()
	for index in 40:
		var box := BoxMesh.new()
		box.size = Vector3(random.randi_range(1, 7), random.randf_range(0.2, 4), random.randi_range(1, 7))
		var place := Transform3D(Basis(), Vector3(random.randi_range(-18, 18), 0, random.randi_range(-18, 18)))
		if index == 0:
			box.size = Vector3(40, 0.2, 40)
			place = Transform3D()
		elif not is_on_grid:
			place.basis = Basis.from_euler(Vector3(random.randf_range(-0.3, 0.3), random.randf() * TAU, 0))
		geometry.add_faces(box.get_faces(), place)
	var mesh := NavigationMesh.new()
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return mesh


func damage(mesh: NavigationMesh, random: RandomNumberGenerator) -> void:
	var vertices := mesh.get_vertices()
	var polygons: Array = mesh.get("polygons")
	for fault in 12:
		var index := random.randi() % polygons.size()
		var corners: PackedInt32Array = polygons[index].duplicate()
		var kind := fault % 6
		if kind == 0:
			corners.reverse()
			polygons[index] = corners
		elif kind == 1:
			polygons.append(corners)
		elif corners.size() == 3:
			# A new corner makes a flat polygon, a fold, a sliver within one cell, or a dent.
			var share: Vector2 = [Vector2(0.5, 0), Vector2(0.5, -0.02), Vector2(0.001, 0.001), Vector2(0.4, 0.2)][kind - 2]
			var first := vertices[corners[0]]
			vertices.append(first + (vertices[corners[1]] - first) * share.x + (vertices[corners[2]] - first) * share.y)
			var added := vertices.size() - 1
			polygons.append(PackedInt32Array([corners[0], corners[1], added]))
			if kind == 5:
				polygons[index] = PackedInt32Array([corners[0], added, corners[1], corners[2]])
			else:
				polygons[index] = PackedInt32Array([added, corners[1], corners[2]])
				polygons.append(PackedInt32Array([corners[0], added, corners[2]]))
	mesh.set_vertices(vertices)
	mesh.set("polygons", polygons)


func region_of(resource: Resource) -> NavigationRegion3D:
	if resource is PackedScene:
		return resource.instantiate()
	var region := NavigationRegion3D.new()
	region.navigation_mesh = resource
	return region


func arrivals(path: String, trips: Array) -> Array:
	var region := region_of(load(path))
	root.add_child(region)
	for frame in 8:
		await physics_frame
	var arrived := []
	for trip: Array in trips:
		var points := NavigationServer3D.map_get_path(region.get_navigation_map(), trip[0], trip[1], true)
		arrived.append(points.size() > 0 and points[0].distance_to(trip[0]) < 0.2 and points[-1].distance_to(trip[1]) < 0.2)
	region.free()
	return arrived


func make() -> void:
	var record := {}
	for level in LEVELS:
		var random := RandomNumberGenerator.new()
		random.seed = level
		var mesh := bake(random, level % 3 == 0)
		var region := region_of(mesh)
		var saved: Resource = mesh
		if level % 4 >= 2:
			region.transform = Transform3D(Basis(Vector3.UP, random.randf() * TAU), Vector3(random.randf() * 50, 3, 7))
		var middles := []
		for polygon: PackedInt32Array in mesh.get("polygons"):
			var sum := Vector3()
			for corner in polygon:
				sum += mesh.get_vertices()[corner]
			middles.append(region.transform * (sum / polygon.size()))
		var trips := []
		for trip in TRIPS:
			trips.append([middles[random.randi() % middles.size()], middles[random.randi() % middles.size()]])
		damage(mesh, random)
		if level % 4 >= 2:
			saved = PackedScene.new()
			saved.pack(region)
		region.free()
		ResourceSaver.save(saved, path_of(level), ResourceSaver.FLAG_COMPRESS if level % 8 < 4 else 0)
		record[level] = [trips, await arrivals(path_of(level), trips)]
	FileAccess.open("res://arrivals", FileAccess.WRITE).store_var(record)


func judge() -> int:
	var record: Dictionary = FileAccess.open("res://arrivals", FileAccess.READ).get_var()
	var before := 0
	var after := 0
	var lost := 0
	for level in LEVELS:
		var arrived := await arrivals(path_of(level), record[level][0])
		before += record[level][1].count(true)
		after += arrived.count(true)
		for trip in TRIPS:
			if record[level][1][trip] and not arrived[trip]:
				print("lost in ", path_of(level), ": ", record[level][0][trip])
				lost += 1
	print("%d paths arrived on the damaged files, and %d on the patched. %d were lost" % [before, after, lost])

	# A scene that navcheck wrote, with a link that leads one way.
	var scene: Node = load("res://harbour.tscn").instantiate()
	root.add_child(scene)
	for frame in 8:
		await physics_frame
	var quay: Vector3 = scene.get_node("Quay").position
	var boat := Vector3(11, 0, 1)
	var map := root.world_3d.navigation_map
	var gets_there := NavigationServer3D.map_get_path(map, quay, boat, true)[-1].is_equal_approx(boat)
	var gets_back := NavigationServer3D.map_get_path(map, boat, quay, true)[-1].is_equal_approx(quay)
	return lost + int(before == 0) + int(gets_back or not gets_there)
