@tool
extends TabContainer
## The open files, one to a tab.

signal saved

const SourceEdit := preload("source_edit.gd")


func _ready() -> void:
	get_tab_bar().tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	get_tab_bar().tab_close_pressed.connect(_close)


func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if is_visible_in_tree() and key and key.pressed and key.keycode == KEY_S:
		if key.is_command_or_control_pressed() and not unsaved().is_empty():
			save_all()
			accept_event()


func edits() -> Array[SourceEdit]:
	var found: Array[SourceEdit] = []
	found.assign(range(get_tab_count()).map(get_tab_control))
	return found


func open(path: String) -> SourceEdit:
	for edit in edits():
		if edit.path == path:
			edit.show()
			return edit
	var opened := SourceEdit.new(path)
	add_child(opened)
	opened.read()
	opened.clear_undo_history()
	opened.tag_saved_version()
	opened.text_changed.connect(_title_tabs)
	opened.show()
	_title_tabs()
	return opened


func unsaved() -> PackedStringArray:
	var paths := PackedStringArray()
	for edit in edits():
		if edit.is_edited():
			paths.append(edit.path)
	return paths


func save_all() -> void:
	for edit in edits():
		if edit.is_edited() and edit.has_changed_on_disk():
			var question := "%s has been changed by another program." % edit.path
			_confirm(question, "Overwrite It", _save.bind(edit))
		elif edit.is_edited():
			_save(edit)


## Takes up what other programs have saved, in files with no edits of their own.
func follow_disk() -> void:
	for edit in edits():
		if not edit.is_edited() and edit.has_changed_on_disk():
			edit.read()


func _save(edit: SourceEdit) -> void:
	var error := edit.write()
	if error != OK:
		push_error("Cannot write %s: %s." % [edit.path, error_string(error)])
	_title_tabs()
	saved.emit()


func _close(tab: int) -> void:
	var edit := edits()[tab]
	if edit.is_edited():
		_confirm("%s has unsaved edits." % edit.path, "Discard Them", edit.queue_free)
	else:
		edit.queue_free()


func _confirm(question: String, verb: String, then: Callable) -> void:
	var dialog := ConfirmationDialog.new()
	dialog.dialog_text = question
	dialog.ok_button_text = verb
	dialog.confirmed.connect(then)
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)


func _title_tabs() -> void:
	var all := edits()
	for tab in all.size():
		set_tab_title(tab, all[tab].path.get_file() + ("(*)" if all[tab].is_edited() else ""))
		set_tab_tooltip(tab, all[tab].path)
