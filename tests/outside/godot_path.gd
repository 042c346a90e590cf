# Prints how many polygons Godot loads from floor.tres, and the length of its path between two points.
extends SceneTree

func _init():
	var numbers = OS.get_environment("ENDS").split_floats(",")
	var mesh = load("res://floor.tres")
	var map = Navigation.new()
	map.navmesh_add(mesh, Transform())
	var path = map.get_simple_path(Vector3(numbers[0], numbers[1], numbers[2]), Vector3(numbers[3], numbers[4], numbers[5]))
	var length = 0.0
	for index in range(1, path.size()):
		length += Vector2(path[index].x - path[index - 1].x, path[index].z - path[index - 1].z).length()
	print("RESULT ", mesh.get_polygon_count(), " ", length)
	map.free()
	quit()
