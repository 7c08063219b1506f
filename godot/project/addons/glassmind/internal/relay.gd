@tool
extends RefCounted
# Takes each event to the signals of the world and of a body, or to the externals.

const Externals := preload("externals.gd")
const Link := preload("link.gd")

var _world: GlassmindWorld
var _externals: Externals


func _init(world: GlassmindWorld, link: Link, externals: Externals) -> void:
	_world = world
	_externals = externals
	link.raised.connect(_pass_on)
	link.wants_sentences = _wants_sentences


func _wants_sentences() -> bool:
	return is_instance_valid(_world) and not _world.happened.get_connections().is_empty()


func _pass_on(signal_name: StringName, who: GlassmindEntity, args: Array, sentence: String) -> void:
	match signal_name:
		&"":
			pass
		&"requested":
			_externals.start.callv([who] + args)
		&"withdrawn":
			_externals.withdraw.callv(args)
		&"erred":
			Link.refuse(
				"in %s, %s" % [_world.scenario.path if _world.scenario else "a save", sentence]
			)
		&"started", &"ticked", &"ended":
			_emit(signal_name, args)
		_:
			if who and who.body and signal_name != &"spawned":
				who.body._tell(signal_name, args)
			_emit(signal_name, [who] + args)
	if sentence:
		_emit(&"happened", [who, sentence])


# An earlier handler may have freed the world.
func _emit(signal_name: StringName, args: Array) -> void:
	if is_instance_valid(_world):
		_world.emit_signal.callv([signal_name] + args)
