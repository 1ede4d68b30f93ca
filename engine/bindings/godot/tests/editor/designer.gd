@tool
extends EditorPlugin
## Uses the Turnwright screen as a designer would, and prints what it sees as a line of JSON.
## With `-- FOLDER` it saves screenshots there.

const Workbench := preload("res://addons/turnwright/editor/workbench.gd")

const PACK := "res://packs/my_game"
const BURN := PACK + "/effects/burn.rhai"
const SKILLS := PACK + "/skills.yaml"

var _seen := {}
var _bench: Workbench
var _files := EditorInterface.get_resource_filesystem()


func _enter_tree() -> void:
	_use.call_deferred()


func _use() -> void:
	await _settle()
	for screen in EditorInterface.get_editor_main_screen().get_children():
		if screen is Workbench:
			_bench = screen
	EditorInterface.set_main_screen_editor("Turnwright")
	await _make_a_pack()
	await _make_and_mend_a_typo()
	await _add_tables()
	await _test_simulate_and_play()
	await _read_help()
	print(JSON.stringify(_seen))
	get_tree().quit()


func _make_a_pack() -> void:
	_press("New Pack")
	await _shoot("new_pack")
	_bench.new_pack.get_ok_button().pressed.emit()
	await _settle()
	_seen.new_pack = _rows(_bench.problems)
	_seen.in_dock = [_files.get_file_type(BURN), _files.get_file_type(SKILLS)]
	EditorInterface.set_main_screen_editor("2D")
	await _open_from_dock(SKILLS)
	_seen.opened = [_bench.visible, _bench.sources.get_current_tab_control().path]
	await _shoot("yaml")


func _make_and_mend_a_typo() -> void:
	# As Notepad would have saved it.
	var script := FileAccess.get_file_as_string(BURN)
	_write(BURN, "\ufeff" + script.replace("\n", "\r\n"))
	_bench.refresh()
	await _open_from_dock(BURN)
	var edit: CodeEdit = _bench.sources.get_current_tab_control()
	edit.insert_line_at(0, "fn on_turn_ended(unit, turn) {\n    unit.heel(1);\n}")
	await _save()
	_seen.typo = _rows(_bench.problems)
	await _open_from_dock(SKILLS)
	_bench.problems.get_root().get_child(1).select(0)
	_seen.typo_at = [_bench.sources.get_current_tab_control() == edit, edit.get_caret_line() + 1]
	await _shoot("typo")
	edit.undo()
	await _save()
	_seen.mended = _rows(_bench.problems)
	var as_it_was := ("\ufeff" + script.replace("\n", "\r\n")).to_utf8_buffer()
	_seen.same_bytes = FileAccess.get_file_as_bytes(BURN) == as_it_was


## They arrive while the editor has the focus, so Godot has imported them before the plugin can act.
func _add_tables() -> void:
	_write(PACK + "/text/fr.csv", "key,text\nskills.attack.name,Attaque\n")
	_write("res://labels.csv", "keys,fr\nYes,Oui\n")
	_files.scan()
	await _settle()
	_seen.beside_table = DirAccess.get_files_at(PACK + "/text")
	_seen.own_translation = FileAccess.file_exists("res://labels.fr.translation")


func _test_simulate_and_play() -> void:
	_press("Run Scenarios")
	await _bench.scenarios.finished
	_seen.scenarios = _rows(_bench.scenarios)[0]
	_press("Simulate")
	_seen.simulated = (await _bench.statistics.simulation.finished).battles
	await _shoot("simulation")
	_press("Play")
	await get_tree().create_timer(4).timeout
	_seen.playing = EditorInterface.is_playing_scene()
	EditorInterface.stop_playing_scene()


func _read_help() -> void:
	var editor := EditorInterface.get_script_editor()
	EditorInterface.set_main_screen_editor("Script")
	_seen.with_whole_help = []
	for type in ClassDB.get_class_list():
		if type.begins_with("Turnwright"):
			editor.goto_help("class_name:" + type)
			await _shoot(type)
			await _settle()
			for page: RichTextLabel in editor.find_children("*", "RichTextLabel", true, false):
				var text := page.get_parsed_text()
				if page.is_visible_in_tree() and type in text and "currently no" not in text:
					_seen.with_whole_help.append(type)


func _open_from_dock(path: String) -> void:
	var dock := EditorInterface.get_file_system_dock()
	dock.navigate_to_path(path)
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		if tree.get_selected() and tree.get_selected().get_text(0) == path.get_file():
			tree.item_activated.emit()
	await _settle()


func _save() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_S
	key.ctrl_pressed = true
	key.pressed = true
	Input.parse_input_event(key)
	await _settle()


func _press(text: String) -> void:
	for button: Button in _bench.find_children("*", "Button", true, false):
		if button.text == text:
			button.pressed.emit()


func _rows(list: Tree) -> Array:
	return list.get_root().get_children().map(func(row: TreeItem) -> String: return row.get_text(0))


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _settle() -> void:
	var quiet_frames := 0
	while quiet_frames < 8:
		await get_tree().process_frame
		quiet_frames = 0 if _files.is_scanning() else quiet_frames + 1


func _shoot(title: String) -> void:
	for folder in OS.get_cmdline_user_args():
		await _settle()
		get_viewport().get_texture().get_image().save_png(folder.path_join(title + ".png"))
