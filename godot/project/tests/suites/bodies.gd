extends "../suite.gd"
## Nodes that are tied to entities, and the passing of time.

const GAME := {"moved_by": GlassmindBody.Mover.GAME}


func test_a_node_glides_between_ticks() -> void:
	make_world()
	var node := Node2D.new()
	var body := make_body(node, "Ann")
	same(node.position, Vector2(48, 80))
	body.entity.go_to(Vector2(8, 2))
	await seconds(0.5)
	for _frame in 40:
		var before := node.position
		await get_tree().process_frame
		near(node.position - before, Vector2(2 * 32 * get_process_delta_time(), 0), 0.05)


func test_with_physics_interpolation_it_moves_in_physics_frames() -> void:
	get_tree().physics_interpolation = true
	make_world()
	var node := Node2D.new()
	make_body(node, "Ann").entity.go_to(Vector2(8, 2))
	await seconds(0.5)
	await get_tree().physics_frame
	for _frame in 20:
		var before := node.position
		await get_tree().physics_frame
		near(node.position - before, Vector2(2 * 32 / 60.0, 0))


func test_a_3d_node_keeps_its_height_in_a_level_that_is_turned() -> void:
	var level := Node3D.new()
	level.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(10, 0, 0))
	add_child(level)
	var world := make_world(YARD, {"cell_size_3d": 2.0}, level)
	var node := Node3D.new()
	node.position.y = 1.0
	var body := make_body(node, "Ann")
	near(node.position, Vector3(15, 1, -3))
	check(body.entity.go_to(Vector2(1, 0)) and world.step(30))
	near(node.position, Vector3(11, 1, -3))
	near(-node.basis.z, Vector3.LEFT)
	near(world.from_3d(node.position), Vector2(1, 0))


func test_the_game_may_move_a_body_as_it_wants_to_move() -> void:
	var world := make_world()
	var flat := Node2D.new()
	var solid := Node3D.new()
	var ann := make_body(flat, "Ann", GAME)
	var thief := make_body(solid, "Thief", GAME)
	check(ann.entity.go_to(Vector2(3, 4)) and thief.entity.go_to(Vector2(8, 1)))
	for _frame in 180:
		await get_tree().physics_frame
		flat.position += ann.get_wanted_velocity_2d() / 60
		solid.position += thief.get_wanted_velocity_3d() / 60
	near(flat.position, world.to_2d(Vector2(3, 4)), 1.0)
	near(thief.entity.position, Vector2(8, 1), 0.05)
	same(ann.entity.get_activity(), "")


func test_a_body_that_the_game_moves_reports_its_pose_and_obeys_a_placing() -> void:
	var world := make_world(YARD + "goal hop { place self at (5, 5) }")
	var node := Node2D.new()
	var thief := (
		make_body(node, "Thief", GAME.merged({"turned_by": GlassmindBody.Turner.GAME})).entity
	)
	node.transform = Transform2D(PI / 2, world.to_2d(Vector2(4, 1)))
	world.step()
	near(thief.position, Vector2(4, 1))
	near(thief.heading, 270.0)
	node.position = Vector2(-500, 0)
	world.step(3)
	complained("cannot follow its node")
	check(thief.pursue("hop") and world.step())
	near(node.position, world.to_2d(Vector2(5, 5)))
	node.free()
	check(thief.go_to(Vector2(7, 5)) and world.step(30))
	same(thief.position, Vector2(7, 5))


func test_a_body_may_start_or_spawn_where_its_parent_is() -> void:
	var world := make_world()
	var nodes: Array[Node2D] = [Node2D.new(), Node2D.new()]
	for node in nodes:
		node.position = world.to_2d(Vector2(6, 3))
	near(make_body(nodes[0], "Ann", {"starts_at_parent": true}).entity.position, Vector2(6, 3))
	var had_bodies := []
	world.spawned.connect(func(who: GlassmindEntity) -> void: had_bodies.append(who.body != null))
	var coin := make_body(nodes[1], "Coin", {"spawn_kind": "coin"}).entity
	nodes[1].reparent(nodes[0])
	same([coin.position, had_bodies, world.get_entity(nodes[1])], [Vector2(6, 3), [true], coin])
	nodes[1].free()
	check(not coin.exists())
	check(world.get_entity("ann").place(Vector2.ZERO) and world.start())
	near(world.get_entity("ann").position, Vector2(6, 3))


func test_a_level_may_be_put_aside_and_brought_back() -> void:
	var level := Node2D.new()
	add_child(level)
	var world := make_world(YARD, {}, level)
	var body := make_body(Node2D.new(), "Ann", GAME)
	body.get_parent().reparent(level)
	level.move_child(world, -1)
	remove_child(level)
	await seconds(0.3)
	add_child(level)
	same([world.get_tick(), body.entity], [0, world.get_entity("ann")])


func test_a_body_in_the_wrong_place_says_so() -> void:
	make_body(Node2D.new(), "Early")
	complained("needs a GlassmindWorld")
	var world := make_world()
	make_body(Node.new(), "Plain")
	complained("Node2D or Node3D")
	var body := make_body(Node2D.new(), "Anne")
	complained("no `Anne`")
	body.entity_name = "ann"
	make_body(Node2D.new(), "Ann")
	complained("two bodies")
	await seconds(0.2)
	same(world.get_entity("ann").body, body)


func test_ticks_follow_the_games_time() -> void:
	var world := make_world()
	var node := Node2D.new()
	make_body(node, "Ann").entity.go_to(Vector2(11, 2))
	await seconds(1.05)
	same(world.get_tick(), 10)
	for pauser: Object in [world, get_tree()]:
		pauser.set("paused", true)
		await seconds(0.05)
		var at := node.position
		await seconds(0.5)
		same([world.get_tick(), node.position], [10, at])
		pauser.set("paused", false)
	Engine.time_scale = 3.0
	await seconds(1.0)
	near(float(world.get_tick()), 40.0, 1.0)


func test_the_debug_switch_draws_without_changing_the_run() -> void:
	var worlds: Array[GlassmindWorld] = [make_world(), make_world(YARD, {"debug_draw": true})]
	var drawings := listen((worlds[1].get_child(0, true).get_child(0) as Node2D).draw)
	for world in worlds:
		world.get_entity("ann").go_to(Vector2(8, 4))
	await seconds(0.5)
	add_child(Camera3D.new())
	await seconds(0.2)
	check(drawings.size() > 10)
	same(worlds[1].get_hash(), worlds[0].get_hash())
	worlds[1].debug_draw = false
	await seconds(0.05)
	same(worlds[1].get_child_count(true), 0)
