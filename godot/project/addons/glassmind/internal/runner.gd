@tool
extends RefCounted
# Starts and ticks a world for its node. Game code may free that node in the middle of a call, and
# this outlives it.

const Externals := preload("externals.gd")
const Link := preload("link.gd")
const Relay := preload("relay.gd")
const Space := preload("space.gd")
const Tiles := preload("tiles.gd")

var link := Link.new()
var externals := Externals.new(link)
var space := Space.new()
# A set, in the order of their coming.
var bodies := {}
# In the editor: the world as it would start, and what is wrong with it.
var preview: GlassmindCore
var warnings := PackedStringArray()

var _node: GlassmindWorld
var _relay: Relay
var _map: Tiles
var _has_tried := false
# Game time since the last tick.
var _elapsed := 0.0
var _recorded_seconds := 0.0


func _init(node: GlassmindWorld) -> void:
	_node = node
	_relay = Relay.new(node, link, externals)


func close() -> void:
	_node = null
	link.close()
	externals.close()


func autostart() -> void:
	if not _has_tried and _node.autostart and _node.is_inside_tree():
		_has_tried = true
		if not Engine.is_editor_hint():
			start(true)


func start(is_automatic := false) -> bool:
	_has_tried = true
	if not _node.scenario:
		return Link.refuse("the world `%s` has no scenario" % _node.name)
	var map := _read_tiles()
	if map and map.problem:
		return Link.refuse(map.problem)
	var files := _files_of(_node.scenario, map)
	var core := GlassmindCore.start(files, _node.random_seed)
	_push_mistakes(files)
	if core:
		_lay_out(map)
		_open(core, false, is_automatic)
	return core != null


func restore(saved: String) -> bool:
	var outcome: Variant = GlassmindCore.restore(saved)
	if outcome is String:
		return Link.refuse(str(outcome))
	if not link.core:
		var map := _read_tiles()
		if map and map.problem:
			return Link.refuse(map.problem)
		_lay_out(map)
	var core: GlassmindCore = outcome
	_open(core, true, false)
	return true


func edit(scenario: GlassmindScenario) -> bool:
	if not scenario:
		return Link.refuse("`edit` needs a scenario")
	var files := _files_of(scenario, _map)
	var refusal := link.core.edit(files)
	_push_mistakes(files)
	if refusal:
		return Link.refuse(refusal)
	_node.scenario = scenario
	link.collect()
	return true


func check() -> void:
	if not _node:
		return
	var map := _read_tiles()
	preview = null
	if not _node.scenario:
		warnings = ["Set Scenario to a .glass file."]
	elif map and map.problem:
		warnings = [map.problem]
	else:
		if not _node.scenario.changed.is_connected(check):
			_node.scenario.changed.connect(check, CONNECT_DEFERRED)
		var files := _files_of(_node.scenario, map)
		preview = GlassmindCore.start(files, _node.random_seed)
		warnings = files.mistakes().map(GlassmindScenario.describe)
	for each: Node in [_node] + bodies.keys():
		each.update_configuration_warnings()


func record(seconds: float) -> bool:
	if not link.core.record(seconds):
		return Link.refuse("cannot record for %s seconds" % seconds)
	_recorded_seconds = seconds
	return true


func enrol(body: GlassmindBody) -> void:
	autostart()
	bodies[body] = true
	if link.core:
		link.hold()
		body._tie(false)
		link.release()


func is_in_tree() -> bool:
	return _node != null and _node.is_inside_tree()


func is_ticking() -> bool:
	return link.core != null and is_in_tree() and not _node.paused and _node.can_process()


# By a physics frame.
func advance(delta: float) -> void:
	if not is_ticking():
		return
	_elapsed += delta
	# Six sixtieths come to a hair less than a tenth.
	while _elapsed > GlassmindWorld.TICK - 1e-6 and is_ticking():
		_elapsed -= GlassmindWorld.TICK
		_tick(false)
	if is_ticking() and _node.get_tree().physics_interpolation:
		for body: GlassmindBody in bodies:
			body._glide(true)


func step(ticks: int) -> bool:
	if ticks < 0:
		return Link.refuse("the number of ticks cannot be negative")
	if link.is_held():
		return Link.refuse("`step` cannot be called from a handler; use `step.call_deferred()`")
	for _index in ticks:
		_tick(true)
	return true


# How far the game's time is from the last tick to the next, so far through a physics frame.
func share_of_tick(through_frame: float) -> float:
	var frame := Engine.time_scale / Engine.physics_ticks_per_second if is_ticking() else 0.0
	return clampf((_elapsed + through_frame * frame) / GlassmindWorld.TICK, 0.0, 1.0)


func _tick(is_by_hand: bool) -> void:
	link.hold()
	externals.before_tick()
	if _node:
		for body: GlassmindBody in bodies:
			body._report()
		if _map and _node.follow_tiles:
			_map.follow(link)
		link.step()
		for body: GlassmindBody in bodies:
			body._follow(is_by_hand)
		link.announce(&"ticked")
	link.release()


func _open(core: GlassmindCore, is_restored: bool, is_automatic: bool) -> void:
	link.hold()
	link.open(core)
	_has_tried = true
	_elapsed = 0.0
	core.record(_recorded_seconds)
	for body: GlassmindBody in bodies:
		body._untie()
		body._is_new = not is_restored
	for body: GlassmindBody in bodies.keys():
		body._tie(is_restored)
	if is_automatic:
		link.announce_with_opening(&"started")
	else:
		link.announce(&"started")
	externals.reconnect()
	link.release()


func _lay_out(map: Tiles) -> void:
	_map = map
	space.lay_out(_node.get_parent(), _node.cell_size_2d, _node.cell_size_3d)
	if map:
		space.anchor_2d = _node.tiles
		space.local_2d = map.frame()


func _read_tiles() -> Tiles:
	return Tiles.new(_node.tiles, _node.map_area) if is_instance_valid(_node.tiles) else null


func _files_of(scenario: GlassmindScenario, map: Tiles) -> GlassmindFiles:
	var files := GlassmindFiles.gather(scenario.path, scenario.bytes)
	if map:
		files.set_map(map.area.size.x, map.cells)
	return files


func _push_mistakes(files: GlassmindFiles) -> void:
	for mistake: Dictionary in files.mistakes():
		if mistake.is_error:
			push_error(GlassmindScenario.describe(mistake))
		else:
			push_warning(GlassmindScenario.describe(mistake))
