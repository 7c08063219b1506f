extends "../suite.gd"
## Scenarios as resources, and their mistakes.

const LEVEL := 'include "cast/guard.glass"\nactor bob : guard at (1, 1)\n'
const GUARD := 'kind guard : creature {\n  var motto = "Стража 🙂"\n}\n'

var _folder := DirAccess.create_temp("glassmind")


func test_a_file_is_a_resource_with_its_includes() -> void:
	var scenario: GlassmindScenario = load("res://demo/vault.glass")
	same(scenario.get_files().keys(), ["res://demo/vault.glass", "res://demo/cast/guard.glass"])
	same(scenario.get_mistakes(), [])


func test_includes_may_be_asked_for_on_another_thread_as_the_editor_does() -> void:
	var thread := Thread.new()
	thread.start(ResourceLoader.get_dependencies.bind("res://demo/vault.glass"))
	same(thread.wait_to_finish(), PackedStringArray(["res://demo/cast/guard.glass"]))


func test_files_are_read_as_people_save_them() -> void:
	var mark := PackedByteArray([0xEF, 0xBB, 0xBF])
	var wide := PackedByteArray([0xFF, 0xFE])
	for encode: Callable in [
		func(text: String) -> PackedByteArray: return mark + text.to_utf8_buffer(),
		func(text: String) -> PackedByteArray: return text.replace("\n", "\r\n").to_utf8_buffer(),
		func(text: String) -> PackedByteArray: return wide + text.to_utf16_buffer(),
	]:
		var world := make_world("", {"scenario": _level(encode.call(LEVEL), encode.call(GUARD))})
		same(world.get_entity("bob").get_var("motto"), "Стража 🙂")


func test_a_mistake_names_its_file_and_line() -> void:
	var level := _level(
		LEVEL.to_utf8_buffer(), "kind guard : creature {\n  sped 3\n}".to_utf8_buffer()
	)
	var world := make_world("", {"scenario": level})
	complained("cast/guard.glass:2:3: ")
	refused(world.step(), "has not started")
	make_world("map open 3 by 3\nactor a : nobody at (1, 1)")
	complained("res://main.glass:2:11: ")


func test_a_file_that_is_missing_or_not_text_is_a_mistake() -> void:
	make_world('\ninclude "gone.glass"')
	complained("res://main.glass:2:9: ")
	var level := _level(LEVEL.to_utf8_buffer(), PackedByteArray([10, 97, 0xE9]))
	make_world("", {"scenario": level})
	complained("cast/guard.glass:2:2: this file is not UTF-8")


func test_a_mistake_as_it_runs_is_an_error_with_its_line() -> void:
	var world := make_world("goal g { let l = []\n note l[1] }\nactor a : creature at (1, 1)")
	world.get_entity("a").pursue("g")
	check(world.step())
	complained("line 2")


func test_an_edit_keeps_the_run_and_a_bad_one_changes_nothing() -> void:
	var world := make_world()
	var ann := world.get_entity("ann")
	world.step(3)
	check(not world.edit(GlassmindScenario.from_text(YARD + "actor")))
	check("res://main.glass:" in complaints.pending[0])
	complaints.pending.clear()
	check(world.edit(GlassmindScenario.from_text(YARD.replace("speed 2", "speed 5"))))
	same([ann.get_var("speed"), world.get_tick()], [5.0, 3])


func _level(level: PackedByteArray, guard: PackedByteArray) -> GlassmindScenario:
	var path := _folder.get_current_dir().path_join("level.glass")
	_folder.make_dir("cast")
	FileAccess.open(path, FileAccess.WRITE).store_buffer(level)
	FileAccess.open(path.replace("level", "cast/guard"), FileAccess.WRITE).store_buffer(guard)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
