extends SceneTree
## Plays the demo, and writes hashes and a recording to a folder, for `scripts/godot test` to check.

const DEMO := "res://demo/demo.tscn"

var _folder := OS.get_cmdline_user_args()[0]


func _initialize() -> void:
	await _idle()
	await _get_caught()
	quit()


# The demo's scenario on its tiles, at the pace of the physics frames.
func _idle() -> void:
	var demo := (load(DEMO) as PackedScene).instantiate()
	for path: NodePath in [^"You", ^"Gem"]:
		demo.get_node(path).free()
	demo.set_script(null)
	var world: GlassmindWorld = demo.get_node("World")
	for each: Signal in [world.ended, world.said, world.ticked]:
		for connection: Dictionary in each.get_connections():
			each.disconnect(connection.callable)
	root.add_child(demo)
	await process_frame
	while world.get_tick() < 600:
		await world.ticked
	_write("idle.hash", world.get_hash())
	demo.queue_free()
	await process_frame


# She walks out of the porch and waits there.
func _get_caught() -> void:
	var demo := (load(DEMO) as PackedScene).instantiate()
	root.add_child(demo)
	var world: GlassmindWorld = demo.get_node("World")
	for leg: Array in [["ui_down", 0.45], ["ui_right", 3.0]]:
		Input.action_press(leg[0])
		await create_timer(leg[1]).timeout
		Input.action_release(leg[0])
	while world.get_ending().is_empty() and world.get_tick() < 600:
		await world.ticked
	if world.get_ending().get("why") != "You are caught in a net.":
		push_error("she should have been caught, at %s" % world.get_entity("you").position)
	world.save_recording(_folder.path_join("game.glassrec"))
	_write("game.hash", world.get_hash())


func _write(file: String, text: String) -> void:
	FileAccess.open(_folder.path_join(file), FileAccess.WRITE).store_string(text)
