@tool
extends CodeEdit
## One file of a pack, open for editing. It is saved with the line ends and the mark that it had.

const Highlighter := preload("highlighter.gd")

const BYTE_ORDER_MARK: PackedByteArray = [0xEF, 0xBB, 0xBF]

var path: String

var _on_disk := PackedByteArray()
var _mark := PackedByteArray()
var _line_end := "\n"


func _init(file: String = "") -> void:
	path = file
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	gutters_draw_line_numbers = true
	highlight_current_line = true
	auto_brace_completion_enabled = true
	indent_automatic = true
	indent_use_spaces = true
	indent_size = 4 if path.ends_with(".rhai") else 2
	syntax_highlighter = Highlighter.for_file(path)


func is_edited() -> bool:
	return get_version() != get_saved_version()


func has_changed_on_disk() -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) != _on_disk


func read() -> void:
	_on_disk = FileAccess.get_file_as_bytes(path)
	_mark = BYTE_ORDER_MARK if _on_disk.slice(0, 3) == BYTE_ORDER_MARK else PackedByteArray()
	var written := _on_disk.get_string_from_utf8()
	_line_end = "\r\n" if "\r\n" in written else "\n"
	# Saving would destroy text in another encoding.
	editable = _mark + written.to_utf8_buffer() == _on_disk
	var line := get_caret_line()
	text = written if editable else "This file is not UTF-8. Edit it in another program."
	set_caret_line(line)
	tag_saved_version()


func write() -> Error:
	var bytes := _mark + text.replace("\n", _line_end).to_utf8_buffer()
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	if FileAccess.get_file_as_bytes(path) != bytes:
		return ERR_FILE_CANT_WRITE
	_on_disk = bytes
	tag_saved_version()
	return OK


## `line` and `column` count from 1.
func go_to(line: int, column: int) -> void:
	set_caret_line(line - 1)
	set_caret_column(column - 1)
	center_viewport_to_caret.call_deferred()
	grab_focus()


## Tints the lines that have problems.
func show_problems(problems: Array) -> void:
	for line in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for problem: Dictionary in problems:
		if problem.file == path and problem.line <= get_line_count():
			var tint := get_theme_color("%s_color" % problem.severity, "Editor")
			set_line_background_color(problem.line - 1, Color(tint, 0.2))
