extends Node2D
## Steal the gem. The guards' minds are in vault.glass, and this is all that ties them in.

const NET_SECONDS := 0.6
const RECORDING := "user://demo.glassrec"

var _saved := ""

@onready var world: GlassmindWorld = $World
@onready var _thief: Thief = $You
@onready var _news: Label = $News


func _ready() -> void:
	world.provide("throw_net", _throw_net)
	world.supply("tread", _thief.get_tread)
	world.record()
	_saved = world.save()


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton:
		world.noise("pebble", world.from_2d(get_global_mouse_position()), 7.0)
	elif event is InputEventKey:
		_on_key((event as InputEventKey).keycode)


func _on_key(key: Key) -> void:
	match key:
		KEY_TAB:
			world.debug_draw = not world.debug_draw
		KEY_S:
			_saved = world.save()
			_news.text = "Saved."
		KEY_L:
			world.restore(_saved)
			world.paused = false
			_news.text = "Loaded."
		KEY_R:
			if world.save_recording(RECORDING):
				_news.text = "Drop %s on the page." % ProjectSettings.globalize_path(RECORDING)


func _throw_net(request: GlassmindRequest) -> void:
	var quarry: GlassmindEntity = request.args[0]
	var net := Figure.new()
	net.colour = Color(1.0, 1.0, 1.0, 0.5)
	net.position = world.to_2d(request.actor.position)
	add_child(net)
	request.withdrawn.connect(net.queue_free)
	var flight := net.create_tween()
	flight.tween_property(net, "position", world.to_2d(quarry.position), NET_SECONDS)
	await flight.finished
	request.finish(net.position.distance_to(_thief.position) < 24.0)
	net.queue_free()


func _on_world_ticked() -> void:
	var you := world.get_entity("you")
	var gem := world.get_entity("gem")
	if not gem.get_carrier() and you.position.distance_to(gem.position) < 0.8:
		you.take(gem)


func _on_world_said(who: GlassmindEntity, words: String, _to: GlassmindEntity) -> void:
	_news.text = "%s: “%s”" % [who.name.capitalize(), words]


func _on_world_ended(_won: bool, why: String) -> void:
	world.paused = true
	_news.text = why + " Press L to load."
