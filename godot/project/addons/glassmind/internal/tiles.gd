@tool
extends RefCounted
# A map that is read from a TileMapLayer, and kept in step with it.

const Link := preload("link.gd")
const Terrain := GlassmindWorld.Terrain

const TERRAIN_LAYER := "terrain"
const LONGEST_SIDE := 2048

# The tiles that make up the map.
var area: Rect2i
# Each one's terrain at the start, row by row. Later changes reach the world as inputs.
var cells := PackedByteArray()
# Why the layer cannot be a map, if it cannot.
var problem := ""

var _layer: TileMapLayer
var _latest := PackedByteArray()
var _tile_data := PackedByteArray()
# A wall is refused while someone stands there, so it waits for them to leave.
var _pending := {}


func _init(layer: TileMapLayer, chosen_area: Rect2i) -> void:
	_layer = layer
	area = chosen_area if chosen_area.has_area() else layer.get_used_rect()
	if not layer.tile_set:
		problem = "it has no tile set"
	elif not area.has_area():
		problem = "it has no tiles; paint some, or set the world's Map Area"
	elif maxi(area.size.x, area.size.y) > LONGEST_SIDE:
		problem = "it is %d by %d; the limit is %d" % [area.size.x, area.size.y, LONGEST_SIDE]
	elif not _is_grid():
		problem = "its tiles must be square, or isometric in a diamond layout"
	else:
		cells = _read()
		_latest = cells
	if problem:
		problem = "`%s` cannot be the map: %s" % [layer.name, problem]


# From cells to the layer's own pixels.
func frame() -> Transform2D:
	var origin := _layer.map_to_local(area.position)
	var right := _layer.map_to_local(area.position + Vector2i.RIGHT)
	var down := _layer.map_to_local(area.position + Vector2i.DOWN)
	return Transform2D(right - origin, down - origin, origin)


# A layer gives no signal when a script sets a cell, so its data is compared.
func follow(link: Link) -> void:
	if is_instance_valid(_layer) and _layer.tile_set and _layer.tile_map_data != _tile_data:
		var before := _latest
		_latest = _read()
		if problem:
			Link.refuse(problem)
			problem = ""
		_note_changes(before)
	for cell: Vector2i in _pending.keys():
		if link.attempt("terrain", [cell, _pending[cell]]).is_empty():
			_pending.erase(cell)


func _note_changes(before: PackedByteArray) -> void:
	var width := area.size.x
	for y in area.size.y:
		var start := y * width
		if _latest.slice(start, start + width) != before.slice(start, start + width):
			for x in width:
				if _latest[start + x] != before[start + x]:
					_pending[Vector2i(x, y)] = _latest[start + x]


# In staggered and hexagonal layouts, two steps are not twice one.
func _is_grid() -> bool:
	var is_straight := func(step: Vector2i) -> bool:
		var pixels := _layer.map_to_local(area.position + step)
		return pixels.is_equal_approx(frame() * Vector2(step))
	var shapes := [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]
	return (
		_layer.tile_set.tile_shape in shapes and [Vector2i(2, 0), Vector2i(0, 2)].all(is_straight)
	)


func _read() -> PackedByteArray:
	_tile_data = _layer.tile_map_data
	var read := PackedByteArray()
	read.resize(area.get_area())
	read.fill(Terrain.FLOOR)
	var known := {}
	for tile in _layer.get_used_cells():
		if area.has_point(tile):
			var data := _layer.get_cell_tile_data(tile)
			if not known.has(data):
				known[data] = _terrain_of(data, tile)
			var cell := tile - area.position
			read[cell.y * area.size.x + cell.x] = known[data]
	return read


# A tile that is a scene has no data.
func _terrain_of(data: TileData, tile: Vector2i) -> Terrain:
	var tile_set := _layer.tile_set
	var has_names := tile_set.get_custom_data_layer_by_name(TERRAIN_LAYER) >= 0
	var written := str(data.get_custom_data(TERRAIN_LAYER)) if data and has_names else ""
	if written:
		var key := written.strip_edges().to_upper()
		if not Terrain.has(key):
			var names := ", ".join(PackedStringArray(Terrain.keys())).to_lower()
			problem = "the tile at %s has the terrain `%s`; use one of %s" % [tile, written, names]
		return Terrain.get(key, Terrain.WALL)
	var physics_layers := tile_set.get_physics_layers_count()
	for index in physics_layers:
		if data and data.get_collision_polygons_count(index) > 0:
			return Terrain.WALL
	return Terrain.FLOOR if has_names or physics_layers > 0 else Terrain.WALL
