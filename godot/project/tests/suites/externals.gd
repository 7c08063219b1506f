extends "../suite.gd"
## Goals and values that the game supplies, and saves and recordings that hold them.

var _world: GlassmindWorld
var _ann: GlassmindEntity
var _requests: Array[GlassmindRequest] = []


func _ready() -> void:
	_world = make_world()
	_ann = _world.get_entity("ann")


func test_an_actor_waits_for_its_request() -> void:
	_world.provide("Shoot", _keep)
	_shoot()
	var request := _requests[0]
	same([request.actor, request.goal, request.args], [_ann, "shoot", [_world.get_entity("thief")]])
	same(_world.get_var("result"), "nothing")
	refused(request.finish(NAN), "NaN")
	check(request.finish("hit") and not request.finish("twice") and _world.step())
	same(_world.get_var("result"), "hit")
	_world.stand_in("shoot")
	_shoot()
	same(_world.get_var("result"), "stand-in")


func test_a_provider_may_answer_at_once_or_await() -> void:
	_world.provide("shoot", func(request: GlassmindRequest) -> void: request.fail("jammed"))
	_shoot()
	same(_world.get_var("result"), "failed")
	var slowly := func(request: GlassmindRequest) -> void:
		await seconds(0.2)
		request.finish("late")
	_world.provide("shoot", slowly)
	_shoot()
	await seconds(0.5)
	same(_world.get_var("result"), "late")


func test_a_request_is_withdrawn_with_its_goal() -> void:
	_world.provide("shoot", _keep)
	_shoot()
	var withdrawals := listen(_requests[0].withdrawn)
	check(_ann.drop("volley") and _world.step())
	same([withdrawals.size(), _requests[0].is_open(), _requests[0].finish()], [1, false, false])


func test_a_bad_provider_leaves_nobody_waiting() -> void:
	refused(_world.provide("shot", _keep), "shoot")
	refused(_world.provide("shoot", _shoot), "takes a request")
	var owner_of_provider := Node.new()
	_world.provide("shoot", owner_of_provider.is_ancestor_of)
	owner_of_provider.free()
	_shoot()
	complained("has been freed")
	same(_world.get_var("result"), "failed")
	_world.set_var("result", "")
	_world.provide("shoot", func(_one: Variant, _two: Variant) -> void: pass)
	_shoot()
	check("cannot take a request" in complaints.pending[-1])
	complaints.pending.clear()
	same(_world.get_var("result"), "failed")


func test_a_value_is_given_once_or_asked_for_each_tick() -> void:
	check(_world.supply("alarm", 4) and _world.step(2))
	same(_ann.get_var("heard"), 4.0)
	check(_ann.supply("alarm", _world.get_tick) and _world.step(5))
	same(_ann.get_var("heard"), 6.0)
	check(_world.stand_in("alarm") and _world.step())
	same(_ann.get_var("heard"), 0.0)
	refused(_world.supply("alarum", _world.get_tick), "alarm")
	_world.supply("alarm", func() -> float: return NAN if _world.get_tick() > 8 else 1.0)
	_world.step(5)
	complained("NaN")


func test_a_save_runs_on_as_the_original_did() -> void:
	var node := Node2D.new()
	make_body(node, "Ann")
	var key := make_body(Node2D.new(), "Key")
	check(_ann.pursue("wander") and _world.step(20))
	var saved := _world.save()
	var at := node.position
	_world.step(50)
	var later := _world.get_hash()
	var coin := _world.spawn("coin", Vector2.ONE)
	key.entity.remove()
	check(not key.get_parent().visible)
	check(_world.restore(saved))
	same([node.position, _world.get_entity("ann"), coin.exists()], [at, _ann, false])
	check(key.get_parent().visible and key.entity.exists())
	_world.step(50)
	same(_world.get_hash(), later)


func test_a_restored_request_is_handed_over_again() -> void:
	_world.provide("shoot", _keep)
	_shoot()
	var saved := _world.save()
	_world.restore(saved)
	same([_requests.size(), _requests[0].is_open(), _requests[1].is_open()], [2, false, true])
	var other := make_world(YARD, {"autostart": false})
	check(other.restore(saved) and other.provide("shoot", _keep) and _requests[2].finish("hit"))
	other.step()
	same(other.get_var("result"), "hit")
	var unprovided := make_world()
	check(unprovided.restore(saved) and unprovided.step(3))
	complained("nothing provides it")


func test_memories_pass_to_another_world() -> void:
	var text := 'actor bob : creature at (1, 1) { persistent; on noise { remember(self, "a", 1) } }'
	var first := make_world(text)
	check(first.noise("bang", Vector2.ONE, 3) and first.step(2))
	var second := make_world(text)
	check(second.load_memories(first.get_memories()))
	check('"a"' in second.get_memories())


func test_the_recorder_goes_on_after_a_load_until_it_is_stopped() -> void:
	check(_world.record(60) and _world.step(5) and _world.restore(_world.save()))
	check(not _world.get_recording().is_empty())
	refused(_world.save_recording("res://no/such/folder/a.glassrec"), "cannot write")
	_world.record(0)
	refused(_world.get_recording(), "`record` first")


func _keep(request: GlassmindRequest) -> void:
	_requests.append(request)


func _shoot() -> void:
	_ann.pursue("volley", [_world.get_entity("thief")])
	_world.step(3)
