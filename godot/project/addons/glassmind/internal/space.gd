@tool
extends RefCounted
# Where the map's cells lie in the game. In 3D they are level, with the map's y along z.

# From cells to the pixels of `anchor_2d`, and to the metres of `anchor_3d`. Either may be null.
var local_2d := Transform2D.IDENTITY
var local_3d := Transform3D.IDENTITY
var anchor_2d: Node2D
var anchor_3d: Node3D


static func way_of(heading: float) -> Vector2:
	return Vector2.from_angle(-deg_to_rad(heading))


static func level(at: Vector2, height := 0.0) -> Vector3:
	return Vector3(at.x, height, at.y)


# The map's top left corner is the origin of the parent, if that has one.
func lay_out(parent: Node, pixels: float, metres: float) -> void:
	anchor_2d = parent as Node2D
	anchor_3d = parent as Node3D
	local_2d = Transform2D(0.0, Vector2.ONE / 2).scaled(Vector2.ONE * pixels)
	local_3d = Transform3D(Basis.IDENTITY, level(Vector2.ONE / 2)).scaled(Vector3.ONE * metres)


func frame_2d() -> Transform2D:
	var is_placed := is_instance_valid(anchor_2d) and anchor_2d.is_inside_tree()
	return anchor_2d.global_transform * local_2d if is_placed else local_2d


func frame_3d() -> Transform3D:
	var is_placed := is_instance_valid(anchor_3d) and anchor_3d.is_inside_tree()
	return anchor_3d.global_transform * local_3d if is_placed else local_3d


func from_2d(pixels: Vector2) -> Vector2:
	return frame_2d().affine_inverse() * pixels


func from_3d(metres: Vector3) -> Vector2:
	var at := frame_3d().affine_inverse() * metres
	return Vector2(at.x, at.z)


func position_of(node: Node) -> Vector2:
	if node is Node2D:
		return from_2d((node as Node2D).global_position)
	return from_3d((node as Node3D).global_position)


# A 2D node faces along +x, and a 3D one along -z, as in their `look_at`.
func heading_of(node: Node) -> float:
	var way: Vector2
	if node is Node2D:
		way = frame_2d().affine_inverse().basis_xform((node as Node2D).global_transform.x)
	else:
		var ahead := frame_3d().basis.inverse() * -(node as Node3D).global_basis.z
		way = Vector2(ahead.x, ahead.z)
	return -rad_to_deg(way.angle())


# A 3D node keeps its height.
func put(node: Node, at: Vector2) -> void:
	if node is Node2D:
		(node as Node2D).global_position = frame_2d() * at
	else:
		var frame := frame_3d()
		var height := (frame.affine_inverse() * (node as Node3D).global_position).y
		(node as Node3D).global_position = frame * level(at, height)


func turn(node: Node, heading: float) -> void:
	if node is Node2D:
		(node as Node2D).global_rotation = frame_2d().basis_xform(way_of(heading)).angle()
	else:
		var ahead := frame_3d().basis * level(way_of(heading))
		(node as Node3D).global_rotation.y = atan2(-ahead.x, -ahead.z)
