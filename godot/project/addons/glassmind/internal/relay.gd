@tool
extends RefCounted
# Takes each event to the signals of the world and of a body, or to the externals.

const Externals := preload("externals.gd")
const Link := preload("link.gd")

const ALWAYS_WANTED: Array[StringName] = [&"requested", &"withdrawn", &"erred", &"removed"]

var _world: GlassmindWorld
var _link: Link
var _externals: Externals


func _init(world: GlassmindWorld, link: Link, externals: Externals) -> void:
	_world = world
	_link = link
	_externals = externals
	link.raised.connect(_pass_on)
	link.announced.connect(_emit.bind([]))
	link.wants_sentences = _wants_sentences


func _wants_sentences() -> bool:
	return is_instance_valid(_world) and not _world.happened.get_connections().is_empty()


func _pass_on(events: GlassmindEvents) -> void:
	var core := _link.core
	var signals := events.signals
	var subjects := events.subjects
	var sentences := events.sentences
	for index in signals.size():
		# A handler may have freed the world, or started another.
		if not is_instance_valid(_world) or _link.core != core:
			return
		var signal_name := signals[index]
		var who := _link.entity(subjects[index])
		if (
			signal_name in ALWAYS_WANTED
			or _world.get_signal_connection_list(signal_name)
			or (who and who.body and who.body.get_signal_connection_list(signal_name))
		):
			_tell(signal_name, who, _link.arguments(events, index), sentences[index])
		if sentences[index]:
			_emit(&"happened", [who, sentences[index]])


func _tell(signal_name: StringName, who: GlassmindEntity, args: Array, sentence: String) -> void:
	match signal_name:
		&"requested":
			_externals.start.callv([who] + args)
		&"withdrawn":
			_externals.withdraw.callv(args)
		&"erred":
			var source := _world.scenario.path if _world.scenario else "a save"
			Link.refuse("in %s, %s" % [source, sentence])
		&"ended":
			_emit(signal_name, args)
		_:
			if who and who.body and signal_name != &"spawned":
				who.body._tell(signal_name, args)
			_emit(signal_name, [who] + args)


func _emit(signal_name: StringName, args: Array) -> void:
	if is_instance_valid(_world):
		_world.emit_signal.callv([signal_name] + args)
