extends "../suite.gd"
## Maps that come from a TileMapLayer.

const Terrain := GlassmindWorld.Terrain
const CAST := "map open 2 by 2\nactor ann : creature at (1, 1) { speed 4 }"
const ROWS: Array[String] = ["#####", "#.o.#", "#~* #", "#####"]
# In the order of the demo's tile set.
const SYMBOLS := ".~*o#"

var _layer := TileMapLayer.new()


func _ready() -> void:
	_layer.tile_set = load("res://demo/tiles.tres").duplicate(true)
	add_child(_layer)
	for y in ROWS.size():
		for x in ROWS[y].length():
			_paint(Vector2i(x - 3, y - 2), ROWS[y][x])


func test_tiles_at_negative_cells_become_the_map() -> void:
	var world := make_world(CAST, {"tiles": _layer})
	same(world.get_size(), Vector2i(5, 4))
	same(_row(world, 1), [Terrain.WALL, Terrain.FLOOR, Terrain.BLOCK, Terrain.FLOOR, Terrain.WALL])
	same(_row(world, 2), [Terrain.WALL, Terrain.WATER, Terrain.BUSH, Terrain.FLOOR, Terrain.WALL])


func test_bodies_stand_on_their_tiles_however_the_layer_lies() -> void:
	var world := make_world(CAST, {"tiles": _layer})
	var node := Node2D.new()
	make_body(node, "Ann")
	_layer.transform = Transform2D(0.5, Vector2(2, 3), 0.0, Vector2(70, -20))
	world.step()
	near(node.position, _layer.to_global(_layer.map_to_local(Vector2i(-2, -1))))
	near(node.rotation, 0.5)
	near(world.from_2d(node.position), Vector2.ONE)


func test_an_isometric_diamond_is_a_grid_and_a_staggered_layout_is_not() -> void:
	_layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	var world := make_world(CAST, {"tiles": _layer})
	complained("diamond layout")
	_layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	check(world.start())
	near(world.to_2d(Vector2(3, 2)), _layer.map_to_local(Vector2i.ZERO))


func test_an_area_may_be_chosen() -> void:
	var world := make_world(CAST, {"tiles": _layer, "map_area": Rect2i(-1, -2, 9, 3)})
	same(world.get_size(), Vector2i(9, 3))
	same(_row(world, 1), [Terrain.BLOCK, Terrain.FLOOR, Terrain.WALL, Terrain.FLOOR, Terrain.FLOOR])


func test_with_a_plain_tile_set_every_tile_is_a_wall() -> void:
	_layer.tile_set.remove_custom_data_layer(0)
	_layer.tile_set.remove_physics_layer(0)
	_paint(Vector2i(-2, -1), " ")
	var world := make_world(CAST, {"tiles": _layer})
	same(_row(world, 2), [Terrain.WALL, Terrain.WALL, Terrain.WALL, Terrain.FLOOR, Terrain.WALL])


func test_tiles_that_change_are_followed_and_a_wall_waits_for_its_cell() -> void:
	var world := make_world(CAST, {"tiles": _layer})
	_paint(Vector2i(-1, -1), " ")
	_paint(Vector2i(-2, -1), "#")
	_paint(Vector2i(-40, 0), "#")
	world.step()
	same(_row(world, 1), [Terrain.WALL, Terrain.FLOOR, Terrain.FLOOR, Terrain.FLOOR, Terrain.WALL])
	check(world.get_entity("ann").go_to(Vector2(3, 1)) and world.step(20))
	same(world.get_terrain(Vector2.ONE), Terrain.WALL)
	_layer.free()
	check(world.step() and world.edit(world.scenario))
	same(world.get_size(), Vector2i(5, 4))


func test_what_cannot_be_a_map_is_refused() -> void:
	make_world("map open 9 by 9\n\nactor ann : creature at (7, 7)", {"tiles": _layer})
	complained("main.glass:3:")
	_layer.get_cell_tile_data(Vector2i(-2, 0)).set_custom_data("terrain", "lava")
	make_world(CAST, {"tiles": _layer})
	complained("(-2, 0) has the terrain `lava`")
	_paint(Vector2i(3000, 0), "#")
	make_world(CAST, {"tiles": _layer})
	complained("the limit is 2048")
	_layer.clear()
	make_world(CAST, {"tiles": _layer})
	complained("no tiles")


func _paint(tile: Vector2i, symbol: String) -> void:
	_layer.set_cell(tile, 0 if symbol in SYMBOLS else -1, Vector2i(SYMBOLS.find(symbol), 0))


func _row(world: GlassmindWorld, y: int) -> Array:
	return range(5).map(func(x: int) -> Terrain: return world.get_terrain(Vector2(x, y)))
