@tool
extends RefCounted
# The callables behind a scenario's external goals and values. They outlast a restart or a load.

const Link := preload("link.gd")

var _link: Link
# By the goal's name, in lower case.
var _providers := {}
var _requests := {}
# By [entity or null, name in lower case]: the callable, and what it last gave.
var _suppliers := {}
var _supplied := {}
var _has_orphans := false


func _init(link: Link) -> void:
	_link = link
	link.supply = supply


func provide(goal: String, provider: Callable) -> bool:
	if not provider.is_valid() or provider.get_argument_count() < 1:
		return Link.refuse("the provider of `%s` must be a callable that takes a request" % goal)
	if not _link.apply("take_over", [goal]):
		return false
	_providers[goal.to_lower()] = provider
	_link.post_open_requests()
	return true


func supply(of: GlassmindEntity, value_name: String, value: Variant) -> bool:
	var key := [of, value_name.to_lower()]
	if typeof(value) != TYPE_CALLABLE:
		return _link.apply("supply", [of, value_name, value]) and _stop_asking(key)
	var supplier: Callable = value
	if not supplier.is_valid():
		return Link.refuse("the callable for `%s` cannot be called" % value_name)
	_supplied.erase(key)
	if not _ask(key, supplier):
		return false
	_suppliers[key] = supplier
	return true


func stand_in(external: String) -> bool:
	if not _link.apply("stand_in", [external]):
		return false
	_providers.erase(external.to_lower())
	for key: Array in _suppliers.keys():
		if key[1] == external.to_lower():
			_stop_asking(key)
	return true


# For a core that has just been started or restored.
func reconnect() -> void:
	var open := _requests.values()
	_requests.clear()
	_supplied.clear()
	for goal: String in _providers.keys():
		# This scenario may not have the goal.
		_link.attempt("take_over", [goal])
	_has_orphans = true
	_link.post_open_requests()
	for request: GlassmindRequest in open:
		request._withdraw()


func before_tick() -> void:
	if _has_orphans:
		_give_back_orphans()
	for key: Array in _suppliers.keys():
		var supplier: Callable = _suppliers.get(key, Callable())
		var of: GlassmindEntity = key[0]
		if not supplier.is_valid() or (of and not of.exists()) or not _ask(key, supplier):
			_stop_asking(key)


func start(actor: GlassmindEntity, id: int, goal: String, args: Array) -> void:
	if not _providers.has(goal.to_lower()) or _requests.has(id) or not _link.core.is_awaited(id):
		return
	var request := GlassmindRequest.new(self, id, actor, goal, args)
	_requests[id] = request
	var provider: Callable = _providers[goal.to_lower()]
	if not provider.is_valid() or not _hand_over(request, provider):
		Link.refuse("the provider of `%s` has been freed, or cannot take a request" % goal)
		request.fail()


func withdraw(id: int) -> void:
	var request: GlassmindRequest = _requests.get(id)
	if _requests.erase(id):
		request._withdraw()


func is_awaited(id: int) -> bool:
	return _link.core.is_awaited(id)


func reply(id: int, verb: String, outcome: Variant) -> bool:
	return _link.apply(verb, [id, outcome]) and _requests.erase(id)


func close() -> void:
	var open := _requests.values()
	for each: Dictionary in [_providers, _requests, _suppliers, _supplied]:
		each.clear()
	for request: GlassmindRequest in open:
		request._withdraw()


# A call that Godot rejects ends this function early, and it then gives false.
func _hand_over(request: GlassmindRequest, provider: Callable) -> bool:
	provider.call(request)
	return true


# Only a change is passed on, which keeps recordings small.
func _ask(key: Array, supplier: Callable) -> bool:
	var answer := [supplier.call()]
	if _supplied.get(key) == answer:
		return true
	if not _link.apply("supply", key + answer):
		return false
	_supplied[key] = answer.duplicate(true)
	return true


func _stop_asking(key: Array) -> bool:
	_suppliers.erase(key)
	_supplied.erase(key)
	return true


# Without this, the actors of a restored world would wait for ever.
func _give_back_orphans() -> void:
	_has_orphans = false
	for goal in _link.core.taken_over():
		if not _providers.has(goal.to_lower()):
			Link.refuse("the save has the game doing `%s`, but nothing provides it" % goal)
			_link.apply("stand_in", [goal])
