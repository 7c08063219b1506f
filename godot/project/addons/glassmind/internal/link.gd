@tool
extends RefCounted
# The way to the native core, which a world shares with its entities and requests. Events wait in a
# queue, so that a handler runs only once the core has returned, and never inside another handler.

signal raised(events: GlassmindEvents)
signal announced(signal_name: StringName)

# The engine's own limit. It also stops at an array that holds itself.
const LIST_DEPTH := 16

var core: GlassmindCore
# What the link needs of its world: whether anyone reads sentences, and `Externals.supply`.
var wants_sentences: Callable
var supply: Callable
# Of the driven bodies, by id.
var velocities := {}

var _entities := {}
# The removed are kept for a tick longer, since its events may still name them.
var _leaving: Array[int] = []
var _left: Array[int] = []
# What happened as the world was made waits for the first tick, when there may be handlers.
var _opening := []
# Of GlassmindEvents, and the names of signals to announce.
var _queue := []
var _next := 0
var _holds := 0


# Always gives false, for the caller to return.
static func refuse(why: String) -> bool:
	push_error("Glassmind: " + why)
	return false


static func is_real(at: Vector2) -> bool:
	return at.is_finite() or refuse("%s is not a position" % at)


# Whoever has the same id and name in the new core is still the same entity.
func open(new_core: GlassmindCore) -> void:
	var stale := _entities.values().filter(
		func(it: GlassmindEntity) -> bool: return new_core.name_of(it.id) != it.name
	)
	_forget(stale)
	core = new_core
	velocities = core.velocities()
	for id in core.ids():
		entity(id)
	_opening = [_noted(core.take_events(true))]


# Entities refer to the link and it to them, so neither would ever be freed.
func close() -> void:
	_forget(_entities.values())


func entity(id: int) -> GlassmindEntity:
	if id >= 0 and not _entities.has(id):
		_entities[id] = GlassmindEntity.new(self, id)
	return _entities.get(id)


# Whom a name, an entity, a body or a body's parent stands for. Null, with an error, if nobody.
func find(who: Variant) -> GlassmindEntity:
	var found: GlassmindEntity
	if who is String or who is StringName:
		found = entity(core.find(str(who)))
	elif is_instance_valid(who):
		found = _entity_of(who)
	if not found or not found.exists() or found._link != self:
		refuse("there is no `%s` in this world" % str(who).left(60))
		return null
	return found


func apply(verb: String, args: Array) -> bool:
	var refusal := attempt(verb, args)
	return refusal.is_empty() or refuse(refusal)


# Gives why it was refused, if it was.
func attempt(verb: String, args: Array) -> String:
	var given := []
	var refusal := _pack(args, given, LIST_DEPTH + 1)
	if not refusal:
		refusal = core.apply(verb, given)
	collect()
	return refusal


func spawn(kind: String, at: Vector2, facing: float) -> GlassmindEntity:
	var outcome: Variant = core.spawn(kind, at, facing)
	if outcome is String:
		refuse(str(outcome))
		return null
	var id: int = outcome
	var newcomer := entity(id)
	collect()
	return newcomer


func variable(of: Variant, variable_name: String) -> Variant:
	var outcome := core.variable(of, variable_name)
	if outcome.has("refusal"):
		refuse(str(outcome.refusal))
	return _unpack(outcome.get("value"))


func step() -> void:
	for id in _left:
		_entities.erase(id)
	_left = _leaving
	_leaving = []
	core.step()
	velocities = core.velocities()
	_queue.append_array(_opening)
	_opening = []
	collect()


func arguments(events: GlassmindEvents, index: int) -> Array:
	return _unpack(events.arguments(index))


func collect() -> void:
	_post(_noted(core.take_events(wants_sentences.is_valid() and wants_sentences.call())))


func post_open_requests() -> void:
	_post(core.requests())


func announce(signal_name: StringName) -> void:
	_post(signal_name)


func announce_with_opening(signal_name: StringName) -> void:
	_opening.push_front(signal_name)


func is_held() -> bool:
	return _holds > 0


# Keeps events in the queue until `release`.
func hold() -> void:
	_holds += 1


func release() -> void:
	# Handlers add to the queue, or empty it by starting another world.
	while _holds == 1 and _next < _queue.size():
		var news: Variant = _queue[_next]
		_next += 1
		if news:
			(announced if news is StringName else raised).emit(news)
	_holds -= 1
	if _holds == 0:
		_queue.clear()
		_next = 0


func _post(news: Variant) -> void:
	if news:
		hold()
		_queue.append(news)
		release()


func _forget(stale: Array) -> void:
	for each: GlassmindEntity in stale:
		_entities.erase(each.id)
		each._retire()
	_leaving.clear()
	_left.clear()
	_opening.clear()
	_queue.clear()
	_next = 0


# A newcomer's name is read while it is sure to be there.
func _noted(events: GlassmindEvents) -> GlassmindEvents:
	if events and (&"spawned" in events.signals or &"removed" in events.signals):
		var signals := events.signals
		var subjects := events.subjects
		for index in signals.size():
			if signals[index] == &"spawned":
				entity(subjects[index])
			elif signals[index] == &"removed":
				_leaving.append(subjects[index])
	return events


func _entity_of(object: Variant) -> GlassmindEntity:
	if object is GlassmindEntity:
		return object
	if object is Node:
		var node: Node = object
		for each: Node in [node] + node.get_children():
			if each is GlassmindBody:
				return (each as GlassmindBody).entity
	return null


func _unpack(value: Variant) -> Variant:
	if value is Array:
		var items: Array = value
		return items.map(_unpack)
	if value is Dictionary:
		var id: int = value.id
		return entity(id)
	return value


# Puts values in the form that the core takes. Gives why not, if one has none.
func _pack(values: Array, into: Array, depth: int) -> String:
	if depth < 0:
		return "lists may be nested %d deep at most" % LIST_DEPTH
	for value: Variant in values:
		if typeof(value) == TYPE_OBJECT:
			var found := _entity_of(value) if is_instance_valid(value) else null
			if not found or found._link != self or found.id < 0:
				return "`%s` is no entity of this world" % str(value)
			into.append({"id": found.id})
		elif typeof(value) >= TYPE_ARRAY:
			var items: Array = value
			var packed := []
			into.append(packed)
			var refusal := _pack(items, packed, depth - 1)
			if refusal:
				return refusal
		elif value is Dictionary:
			return "a scenario has no value like a Dictionary"
		else:
			into.append(value)
	return ""
