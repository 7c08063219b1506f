extends SceneTree
## Runs each `test_…` of each suite whose name has the word that is given. An error or warning that
## a test does not expect fails it.

const Suite := preload("suite.gd")
const FOLDER := "res://tests/suites"


func _initialize() -> void:
	var complaints := Suite.Complaints.new()
	OS.add_logger(complaints)
	var word := "".join(OS.get_cmdline_user_args())
	var count := 0
	await process_frame
	for file in DirAccess.get_files_at(FOLDER):
		if file.ends_with(".gd"):
			count += await _run(FOLDER.path_join(file), word, complaints)
	OS.remove_logger(complaints)
	var has_passed := count > 0 and complaints.reported == 0
	print("All %d tests passed" % count if has_passed else "The tests failed")
	quit(0 if has_passed else 1)


func _run(path: String, word: String, complaints: Suite.Complaints) -> int:
	var script: GDScript = load(path)
	complaints.report(path)
	var count := 0
	for method in script.get_script_method_list():
		var title := "%s %s" % [path.get_file(), method.name]
		if str(method.name).begins_with("test_") and (word in title or not word):
			var suite: Suite = script.new()
			suite.complaints = complaints
			root.add_child(suite)
			await suite.call(method.name)
			suite.queue_free()
			paused = false
			physics_interpolation = false
			Engine.time_scale = 1.0
			await process_frame
			complaints.report(title)
			count += 1
	return count
