# Saves the files of fuzz/corpus/godot that are Godot's own: godot3-server -s make_godot_fixtures.gd
extends SceneTree

func _init():
	var mesh = NavigationMesh.new()
	mesh.set_vertices(PoolVector3Array([Vector3(0, 0, 0), Vector3(4, 0, 0), Vector3(4, 0, 4), Vector3(0, 0, 4)]))
	mesh.add_polygon(PoolIntArray([0, 1, 2]))
	mesh.add_polygon(PoolIntArray([0, 2, 3]))
	mesh.set_agent_radius(0.75)
	var level = Navigation.new()
	level.name = "Level"
	level.translation = Vector3(0, 2, 0)
	var turned = Basis(Vector3(0, 0, -1), Vector3(0, 1, 0), Vector3(1, 0, 0))
	for place in [Transform(), Transform(turned, Vector3(4, 0, 4))]:
		var region = NavigationMeshInstance.new()
		region.name = "Room%d" % level.get_child_count()
		region.navmesh = mesh
		region.transform = place
		level.add_child(region)
		region.owner = level
	level.set_meta("kinds", {"a": [1.5, Color.red, Vector2.ONE, NodePath("a/b:c"), PoolByteArray([1, 2, 3])]})
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save("res://level.tscn", scene)
	ResourceSaver.save("res://level.scn", scene)
	ResourceSaver.save("res://level-packed.scn", scene, ResourceSaver.FLAG_COMPRESS)
	ResourceSaver.save("res://floor.res", mesh)
	ResourceSaver.save("res://floor-packed.res", mesh, ResourceSaver.FLAG_COMPRESS)
		# A polygon that is listed the wrong way round, and one that is not convex.
	var faulty = NavigationMesh.new()
	faulty.set_vertices(mesh.get_vertices() + PoolVector3Array([Vector3(10, 0, 0), Vector3(14, 0, 0), Vector3(11, 0, 1), Vector3(10, 0, 4)]))
	faulty.add_polygon(PoolIntArray([0, 3, 2, 1]))
	faulty.add_polygon(PoolIntArray([4, 5, 6, 7]))
	level.get_child(1).free()
	level.get_child(0).navmesh = faulty
	scene.pack(level)
	for saved in [[scene, "scn"], [faulty, "res"]]:
		ResourceSaver.save("res://faulty." + saved[1], saved[0])
		ResourceSaver.save("res://faulty-packed." + saved[1], saved[0], ResourceSaver.FLAG_COMPRESS)
	var guard = Position3D.new()
	guard.name = "Guard"
	guard.translation = Vector3(3, 0, 1)
	guard.add_to_group("enemies", true)
	level.get_child(0).add_child(guard)
	guard.owner = level
	level.get_child(0).navmesh = mesh
	scene.pack(level)
	ResourceSaver.save("res://groups.scn", scene)
	level.free()
	quit()
