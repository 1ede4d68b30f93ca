@tool
extends VBoxContainer
## The Turnwright screen: a pack's files and problems, and buttons that test, simulate and play it.

const Findings := preload("findings.gd")
const NewPackDialog := preload("new_pack_dialog.gd")
const Play := preload("play.gd")
const ProjectPacks := preload("project_packs.gd")
const Scenarios := preload("scenarios.gd")
const Sources := preload("sources.gd")
const Statistics := preload("statistics.gd")

var sources := Sources.new()
var problems := Findings.new()
var scenarios := Scenarios.new()
var statistics := Statistics.new()
var new_pack := NewPackDialog.new()

var _packs := OptionButton.new()
var _encounters := OptionButton.new()
var _battles := SpinBox.new()
var _files := ItemList.new()
var _found := []
var _is_playable := false


func _ready() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	_add_toolbar()
	_add_panes()
	add_child(new_pack)
	new_pack.created.connect(_on_created)
	_packs.item_selected.connect(func(_index: int) -> void: refresh())
	_files.item_selected.connect(func(index: int) -> void: open(_files.get_item_metadata(index)))
	problems.place_chosen.connect(open)
	scenarios.place_chosen.connect(open)
	sources.saved.connect(_check)
	visibility_changed.connect(refresh)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		refresh()


## Shows a file, and the pack that it belongs to.
func open(path: String, line: int = 0, column: int = 1) -> void:
	if not FileAccess.file_exists(path):
		return
	var edit := sources.open(path)
	var folder := ProjectPacks.folder_of(path)
	if line:
		edit.go_to(line, column)
	elif folder != _pack():
		refresh(folder)
	edit.show_problems(_found)


## Lists the packs and their files again, and checks the chosen one.
func refresh(choose: String = _pack()) -> void:
	if not visible and choose == _pack():
		return
	_fill(_packs, ProjectPacks.folders(), choose)
	_files.clear()
	for path in TurnwrightRules.files_in(_pack()) if _pack() else PackedStringArray():
		_files.set_item_metadata(_files.add_item(path.trim_prefix(_pack()).trim_prefix("/")), path)
	sources.follow_disk()
	_check()


func run_scenarios() -> void:
	if _is_ready():
		scenarios.show()
		scenarios.run(ProjectPacks.rules_for(_pack()))


func simulate() -> void:
	if _is_ready():
		statistics.show()
		statistics.run(ProjectPacks.rules_for(_pack()), _encounters.text, int(_battles.value))


func play() -> void:
	if _is_ready():
		Play.choose(_pack(), _encounters.text)
		EditorInterface.play_custom_scene((Play as Script).resource_path.get_basename() + ".tscn")


func _pack() -> String:
	return _packs.get_item_text(_packs.selected) if _packs.selected >= 0 else ""


func _is_ready() -> bool:
	sources.save_all()
	_check()
	if not _is_playable:
		problems.show()
	return _is_playable


func _check() -> void:
	_is_playable = false
	if not _pack():
		problems.begin("This project has no pack yet. Press New Pack.", "NodeInfo")
		return
	var rules := ProjectPacks.rules_for(_pack())
	_found = rules.check()
	_is_playable = _found.all(func(problem: Dictionary) -> bool: return problem.severity != "error")
	if _is_playable:
		_fill(_encounters, rules.summary().encounters.keys(), _encounters.text)
	else:
		problems.show()
	var count := "%d problem%s." % [_found.size(), "" if _found.size() == 1 else "s"]
	problems.begin(count if _found else "No problems.", "NodeInfo" if _found else "StatusSuccess")
	for problem: Dictionary in _found:
		problems.add_problem(problem)
	for edit in sources.edits():
		edit.show_problems(_found)


func _on_created(folder: String) -> void:
	EditorInterface.get_resource_filesystem().scan()
	open(folder.path_join("effects/burn.rhai"))


func _fill(list: OptionButton, items: PackedStringArray, chosen: String) -> void:
	list.clear()
	for item in items:
		list.add_item(item)
	if items:
		list.select(maxi(items.find(chosen), 0))


func _add_toolbar() -> void:
	_packs.tooltip_text = "The pack"
	_encounters.tooltip_text = "The encounter to simulate or play"
	_battles.tooltip_text = "How many battles to simulate"
	_battles.min_value = 1
	_battles.max_value = 1_000_000
	_battles.value = 1000
	var toolbar := HFlowContainer.new()
	for control: Control in [
		_button("New Pack", "New", new_pack.popup_centered),
		_packs,
		_button("Save", "Save", sources.save_all),
		_button("Run Scenarios", "StatusSuccess", run_scenarios),
		VSeparator.new(),
		_encounters,
		_button("Play", "Play", play),
		_button("Simulate", "RandomNumberGenerator", simulate),
		_battles,
	]:
		toolbar.add_child(control)
	add_child(toolbar)


func _button(text: String, icon: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.icon = get_theme_icon(icon, "EditorIcons")
	button.pressed.connect(action)
	return button


func _add_panes() -> void:
	var scale_factor := EditorInterface.get_editor_scale()
	_files.custom_minimum_size.x = 190 * scale_factor
	_files.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_files.allow_reselect = true
	var upper := HSplitContainer.new()
	upper.size_flags_vertical = SIZE_EXPAND_FILL
	upper.add_child(_files)
	upper.add_child(sources)
	var results := TabContainer.new()
	results.custom_minimum_size.y = 220 * scale_factor
	var pages := {"Problems": problems, "Scenarios": scenarios, "Simulation": statistics}
	for title: String in pages:
		pages[title].name = title
		results.add_child(pages[title])
	var panes := VSplitContainer.new()
	panes.size_flags_vertical = SIZE_EXPAND_FILL
	panes.add_child(upper)
	panes.add_child(results)
	add_child(panes)
