@tool
extends Tree
## A list of problems or of scenarios' results. Choosing a row opens its place.

signal place_chosen(file: String, line: int, column: int)


func _init() -> void:
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	hide_root = true
	columns = 2
	select_mode = Tree.SELECT_ROW
	allow_reselect = true
	set_column_expand_ratio(0, 5)
	set_column_clip_content(0, true)
	item_selected.connect(_on_selected)


## Empties the list, and gives it a first row with no place.
func begin(summary: String, icon: String) -> void:
	clear()
	create_item()
	add_row(summary, icon, {})


## `place` has a `file`, a `line` and perhaps a `column`, unless it is empty.
func add_row(text: String, icon: String, place: Dictionary, under: TreeItem = null) -> TreeItem:
	var row := create_item(under)
	row.set_icon(0, get_theme_icon(icon, "EditorIcons"))
	row.set_text(0, text.replace("\n", " "))
	row.set_tooltip_text(0, text)
	if place.get("file"):
		row.set_metadata(0, place)
		row.set_text(1, "%s:%d" % [str(place.file).get_file(), place.line])
		row.set_tooltip_text(1, place.file)
	return row


func add_problem(problem: Dictionary, under: TreeItem = null) -> void:
	var text: String = problem.message + ("\n(%s)" % problem.help if problem.help else "")
	add_row(text, "StatusError" if problem.severity == "error" else "StatusWarning", problem, under)


func _on_selected() -> void:
	var place: Variant = get_selected().get_metadata(0)
	if place:
		place_chosen.emit(place.file, place.line, place.get("column", 1))
