# Loads ground that navcheck generated, and walks between polygons that share vertices, however indirectly.
extends SceneTree

const TRIPS := 500


func _initialize() -> void:
	var mesh: NavigationMesh = load(OS.get_cmdline_user_args()[0])
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	root.add_child(region)
	for frame in 8:
		await physics_frame

	var vertices := mesh.get_vertices()
	var islands := range(vertices.size())
	var island_of := func(vertex: int) -> int:
		while islands[vertex] != vertex:
			vertex = islands[vertex]
		return vertex
	var middles := []
	for polygon: PackedInt32Array in mesh.get("polygons"):
		var sum := Vector3()
		for corner in polygon:
			sum += vertices[corner]
			islands[island_of.call(corner)] = island_of.call(polygon[0])
		middles.append([sum / polygon.size(), polygon[0]])

	var random := RandomNumberGenerator.new()
	random.seed = 1
	var open := 0
	var wrong := 0
	for trip in TRIPS:
		var from: Array = middles[random.randi() % middles.size()]
		var to: Array = middles[random.randi() % middles.size()]
		var points := NavigationServer3D.map_get_path(region.get_navigation_map(), from[0], to[0], true)
		var is_open: bool = island_of.call(from[1]) == island_of.call(to[1])
		open += int(is_open)
		wrong += int(is_open != (points.size() > 0 and points[-1].distance_to(to[0]) < 0.2))
	print("%d polygons for a radius of %.2f: %d of %d trips are open, and Godot differs on %d" % [middles.size(), mesh.agent_radius, open, TRIPS, wrong])
	quit(int(wrong != 0 or open == 0 or not is_equal_approx(mesh.agent_radius, 0.3)))
