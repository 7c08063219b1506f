extends "../suite.gd"
## Reading and changing a world, rightly and wrongly.


func test_values_cross_both_ways() -> void:
	var world := make_world()
	var ann := world.get_entity("ANN")
	for value: Variant in [null, true, 2.5, "é", &"porch", Vector2(1, 2), ann, [1.0, [ann, "x"]]]:
		check(world.set_var("score", value))
		same(world.get_var("score"), value)
	var typed: Array[Vector2i] = [Vector2i(1, 2)]
	world.set_var("score", [3, typed, PackedStringArray(["a"]), make_body(Node2D.new(), "Ann")])
	same(world.get_var("score"), [3.0, [Vector2(1, 2)], ["a"], ann])


func test_an_entity_can_be_read() -> void:
	var world := make_world(YARD + 'extend ann { colour "#f00"; icon "guard"; show hp }')
	var ann := world.get_entity("ann")
	var thief := world.get_entity("thief")
	same([ann.name, ann.position, ann.heading, ann.get_gaze()], ["ann", Vector2(1, 2), 0.0, 0.0])
	same([ann.is_alive(), ann.is_creature(), ann.is_player()], [true, true, false])
	var looks := ann.get_appearance()
	same([looks.colour, looks.icon, looks.readouts[0].share], [Color.RED, "guard", 1.0])
	thief.place(Vector2(3, 2))
	world.step()
	same([ann.sees("thief"), ann.get_awareness(thief), thief.get_exposure()], [true, 1.0, 1.0])
	check(ann.would_see(Vector2(4, 2)) and not ann.would_see(Vector2(0, 2)))
	check(Vector2(4, 2) in ann.get_view() and ann.get_cone().size() > 3)
	check("thief" in ann.explain())
	thief.place(Vector2(10, 5))
	world.step(20)
	check(ann.get_likely_spot(thief) is Vector2 and 1.0 in ann.get_belief(thief).values())
	same([world.get_light(Vector2.ONE), world.get_light_map().size()], [1.0, 72])
	same(world.get_entities().map(str), ["key", "ann", "thief"])


func test_orders_and_goals_are_carried_out() -> void:
	var world := make_world(YARD + "command mark(where) { result = where }")
	var thief := world.get_entity("thief")
	var key := world.get_entity("key")
	check(thief.take("key") and world.step(30))
	same(key.get_carrier(), thief)
	check(thief.give(key, "ann") and world.step(90))
	same(key.get_carrier().name, "ann")
	check(thief.attack("ann") and world.step(20))
	check(key.get_carrier().get_var("hp") < 10)
	check(thief.pursue("go_to", [Vector2(8, 5)], 5) and world.step())
	same([thief.get_route()[-1], thief.get_activity()], [Vector2(8, 5), "go_to"])
	check(thief.drop("go_to") and thief.head(90) and world.step(9) and thief.stop())
	same(thief.heading, 90.0)
	check(thief.command("mark", [Vector2(4, 4)]))
	same(world.get_var("result"), Vector2(4, 4))


func test_a_bad_call_gives_an_error_and_changes_nothing() -> void:
	var world := make_world()
	var ann := world.get_entity("ann")
	var stranger := make_world().get_entity("ann")
	var freed: Variant = Node.new()
	freed.free()
	var endless := []
	endless.append_array([endless, endless, endless])
	var before := world.get_hash()
	refused(world.get_entity("nobody"), "no `nobody`")
	refused(world.get_entity(7), "no `7`")
	refused(world.get_entity(self), "in this world")
	refused(world.get_var("scor"), "score")
	refused(world.set_var("score", NAN), "NaN")
	refused(world.set_var("score", {}), "Dictionary")
	refused(world.set_var("score", Vector3.ONE), "Vector3")
	refused(world.set_var("score", freed), "no entity")
	refused(world.set_var("score", stranger), "no entity")
	refused(world.set_var("score", endless), "nested")
	refused(world.spawn("dragon", Vector2.ONE), "dragon")
	refused(world.spawn("coin", Vector2(-9, 0)), "outside")
	refused(world.set_terrain(ann.position, GlassmindWorld.Terrain.WALL), "ann")
	refused(world.call("set_terrain", Vector2.ZERO, 9), "terrain")
	refused(world.get_light(Vector2(NAN, 0)), "not a position")
	refused(world.skip(-1), "Glassmind")
	refused(world.step(-1), "negative")
	refused(world.restore("{"), "Glassmind")
	refused(world.load_memories("?"), "Glassmind")
	refused(world.edit(null), "scenario")
	refused(world.record(NAN), "cannot record")
	refused(world.get_recording(), "`record` first")
	refused(ann.place(Vector2(INF, 0)), "Glassmind")
	refused(ann.pursue("go_to"), "go_to")
	refused(ann.sees(freed), "in this world")
	refused(ann.attack(null), "in this world")
	refused(ann.command("x", [1]), "command")
	refused(ann.set_var("speed", -1), "speed")
	ann.position = Vector2.ZERO
	complained("cannot be assigned")
	endless.clear()
	same(world.get_hash(), before)
	check(world.step())


func test_one_who_has_left_keeps_only_a_name() -> void:
	var world := make_world()
	var coin := world.spawn("coin", Vector2.ONE)
	check(coin.remove() and world.step(3))
	same([coin.exists(), coin.name, coin.kind], [false, "coin#1", "coin"])
	refused(coin.position, "`coin#1` has left")
	var ann := world.get_entity("ann")
	world.free()
	refused(ann.go_to(Vector2.ONE), "`ann` has left")


func test_a_world_with_no_scenario_refuses_calls_until_it_has_one() -> void:
	var world := make_world("", {"scenario": null})
	complained("has no scenario")
	refused(world.get_entity("ann"), "has not started")
	await seconds(0.3)
	world.scenario = GlassmindScenario.from_text(YARD)
	check(world.start() and world.has_entity("ann"))


func test_the_seed_can_be_chosen() -> void:
	var crowd := "seed 4\ncrowd 5 creature anywhere"
	same(make_world(crowd).get_hash(), make_world(crowd, {"random_seed": 4}).get_hash())
	check(make_world(crowd).get_hash() != make_world(crowd, {"random_seed": 5}).get_hash())
