extends Node2D
# Draws each creature's cone, route and running goal. It draws on the screen, through the 2D or 3D
# camera, so lines and words keep their size at any zoom.

const CONE := Color(1.0, 0.85, 0.3, 0.16)
const RIM := Color(1.0, 0.85, 0.3, 0.6)
const ROUTE := Color(0.4, 0.85, 1.0, 0.9)
const FONT_SIZE := 13

var _world: GlassmindWorld
var _camera: Camera3D


func _init(world: GlassmindWorld) -> void:
	_world = world
	# The camera may move while the game is paused.
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if not _world.has_started():
		return
	_camera = get_viewport().get_camera_3d()
	var creatures := _world.get_entities().filter(
		func(it: GlassmindEntity) -> bool: return it.is_creature() and it.is_alive()
	)
	for creature: GlassmindEntity in creatures:
		if not creature.is_player():
			_draw_cone(creature)
		_draw_route(creature)
	for creature: GlassmindEntity in creatures:
		_draw_goal(creature)


func _draw_cone(creature: GlassmindEntity) -> void:
	var points := _on_screen(PackedVector2Array([creature.position]) + creature.get_cone())
	if points.size() < 3:
		return
	# The outline has slivers that Godot's triangulation rejects, but all of it is seen from the eye.
	var fan := PackedInt32Array()
	for index in range(1, points.size()):
		fan.append_array([0, index, index % (points.size() - 1) + 1])
	RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), fan, points, [CONE])
	draw_polyline(points.slice(1) + points.slice(1, 2), RIM)


func _draw_route(creature: GlassmindEntity) -> void:
	var points := _on_screen(PackedVector2Array([creature.position]) + creature.get_route())
	if points.size() > 1:
		draw_polyline(points, ROUTE, 2.0)
		draw_circle(points[-1], 4.0, ROUTE)


func _draw_goal(creature: GlassmindEntity) -> void:
	var words := creature.get_activity()
	var font := ThemeDB.fallback_font
	var size := font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)
	for at in _on_screen([creature.position]):
		var start := at - Vector2(size.x / 2, size.y)
		draw_string_outline(
			font, start, words, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, 5, Color.BLACK
		)
		draw_string(font, start, words, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)


# A shape that reaches behind a 3D camera is left out.
func _on_screen(cells: PackedVector2Array) -> PackedVector2Array:
	if not _camera:
		return get_viewport().canvas_transform * _world._space.frame_2d() * cells
	var points := PackedVector2Array()
	for cell in cells:
		var at := _world.to_3d(cell)
		if _camera.is_position_behind(at):
			return []
		points.append(_camera.unproject_position(at))
	return points
