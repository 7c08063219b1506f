extends "../suite.gd"
## Events, and handlers that call back into the world.


func test_events_reach_the_world_and_the_body() -> void:
	var world := make_world(YARD + 'extend ann { on see(x) { say "Halt!" to x; lose("Seen.") } }')
	var body := make_body(Node2D.new(), "Ann")
	var thief := world.get_entity("thief")
	var heard := [world.saw, body.saw, body.said, world.ended, world.started, world.spawned].map(
		listen
	)
	var sentences := listen(world.happened)
	thief.place(Vector2(3, 2))
	world.step(2)
	check([body.entity, thief] in heard[0])
	same(heard.slice(1), [[[thief]], [["Halt!", thief]], [[false, "Seen."]], [[]], []])
	check(sentences.any(func(it: Array) -> bool: return "Halt!" in it[1]))
	same(world.get_ending(), {"won": false, "why": "Seen."})


func test_every_body_signal_is_the_worlds_without_its_first_argument() -> void:
	var of_world := {}
	for each: Dictionary in make_world().get_script().get_script_signal_list():
		of_world[each.name] = each.args.slice(1)
	for each: Dictionary in make_body(Node2D.new(), "Ann").get_script().get_script_signal_list():
		same(each.args, of_world[each.name])


func test_goals_come_as_data() -> void:
	var goals := 'goal sum(n) { finish n + 1 }\ngoal quit { state s { fail "bored" } }'
	var world := make_world(YARD + goals + "\ngoal rest { wait 9s }")
	var ann := world.get_entity("ann")
	var signals := [world.goal_started, world.goal_finished, world.goal_failed, world.goal_dropped]
	var heard := signals.map(listen)
	check(ann.pursue("sum", [2]) and world.step() and ann.pursue("quit") and world.step())
	same(heard[0], [[ann, "sum", [2.0], 0], [ann, "quit", [], 0]])
	same(heard[1], [[ann, "sum", [2.0], 0, 3.0]])
	same(heard[2], [[ann, "quit", [], 0, "stated", "bored"]])
	check(ann.pursue("rest") and world.step() and ann.drop("rest"))
	same(heard[3], [[ann, "rest", [], 0]])


func test_a_handler_that_is_connected_in_a_tick_hears_the_rest_of_it() -> void:
	var world := make_world(YARD + 'extend ann { on see { say "Halt!" } }')
	var heard := []
	world.saw.connect(
		(func() -> void: heard.append(listen(world.said))).unbind(2), CONNECT_ONE_SHOT
	)
	check(world.get_entity("thief").place(Vector2(3, 2)) and world.step())
	same(heard, [[[world.get_entity("ann"), "Halt!", null]]])


func test_a_handler_may_change_the_world() -> void:
	var world := make_world()
	var order := []
	world.spawned.connect(
		func(who: GlassmindEntity) -> void:
			who.remove()
			order.append("spawned")
	)
	world.removed.connect(func(who: GlassmindEntity) -> void: order.append(who.name))
	world.spawn("coin", Vector2.ONE)
	same(order, ["spawned", "coin#1"])


func test_a_handler_may_load_a_save_but_not_step() -> void:
	var world := make_world()
	var saved := world.save()
	var ticks := listen(world.ticked)
	world.ticked.connect(world.step, CONNECT_ONE_SHOT)
	world.step()
	complained("from a handler")
	world.started.connect(func() -> void: ticks.append("started"))
	world.saw.connect(world.restore.bind(saved).unbind(2), CONNECT_ONE_SHOT)
	world.get_entity("thief").place(Vector2(3, 2))
	world.step()
	same([world.get_tick(), ticks], [0, [[], "started"]])


func test_a_handler_may_free_a_body() -> void:
	var world := make_world()
	var node := Node2D.new()
	make_body(node, "Ann")
	world.ticked.connect(func() -> void: node.free(), CONNECT_ONE_SHOT)
	await seconds(0.35)
	same([world.get_tick(), world.get_entity("ann").body == null], [3, true])


func test_a_handler_may_free_the_level_at_once() -> void:
	var level := Node2D.new()
	add_child(level)
	var world := make_world(YARD + "extend ann { pursue wander() }", {}, level)
	var ticks := listen(world.ticked)
	world.provide("shoot", func(_request: GlassmindRequest) -> void: level.free())
	world.get_entity("thief").pursue("shoot", [null])
	await seconds(0.3)
	same([ticks, is_instance_valid(world)], [[], false])


func test_a_supplier_may_end_the_level() -> void:
	for is_freed: bool in [false, true]:
		var level := Node3D.new()
		add_child(level)
		var world := make_world(YARD, {}, level)
		var node := Node3D.new()
		make_body(node, "Ann")
		node.reparent(level)
		var ticks := [0]
		var end := func() -> int:
			ticks[0] += 1
			if ticks[0] == 3 and is_freed:
				level.free()
			elif ticks[0] == 3:
				remove_child(level)
				level.queue_free()
			return 0
		world.supply("alarm", end)
		Engine.time_scale = 60.0
		await seconds(0.1)
		same([ticks[0], is_instance_valid(world)], [3, false])
