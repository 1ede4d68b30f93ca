@tool
extends VBoxContainer
## Simulates an encounter, and shows who wins and what each unit and skill did.

var simulation := TurnwrightSimulation.new()
var summary := Label.new()

var _progress := HBoxContainer.new()
var _bar := ProgressBar.new()
var _tables := HBoxContainer.new()


func _init() -> void:
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	var cancel := Button.new()
	cancel.text = "Cancel"
	cancel.pressed.connect(_cancel)
	_bar.size_flags_horizontal = SIZE_EXPAND_FILL
	_progress.add_child(_bar)
	_progress.add_child(cancel)
	summary.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_tables.size_flags_vertical = SIZE_EXPAND_FILL
	for child: Node in [simulation, _progress, summary, _tables]:
		add_child(child)
	simulation.finished.connect(_show)


func _process(_delta: float) -> void:
	_progress.visible = simulation.is_running()
	_bar.value = simulation.played()


func run(rules: TurnwrightRules, encounter: String, battles: int) -> void:
	for table in _tables.get_children():
		table.queue_free()
	simulation.rules = rules
	simulation.encounter = encounter
	simulation.battles = battles
	_bar.max_value = battles
	summary.text = "" if simulation.start() else simulation.last_error.message


func _cancel() -> void:
	simulation.cancel()
	summary.text = "Cancelled."


func _show(found: Dictionary) -> void:
	if found.is_empty():
		return
	var lines := PackedStringArray()
	for team: String in found.win_percent:
		var wins: Dictionary = found.win_percent[team]
		var figures := [simulation.rules.name_of("team", team), wins.value, wins.low, wins.high]
		lines.append("%s win %.1f%% (%.1f to %.1f)." % figures)
	if found.get("sequence") and found.sequence.clear_percent:
		var cleared: Dictionary = found.sequence.clear_percent
		lines = [
			"Cleared in %.1f%% of runs (%.1f to %.1f)." % [cleared.value, cleared.low, cleared.high]
		]
	var counts := [found.battles, found.mean_turns, found.draws, found.stalemates, found.faults]
	lines.append("\n%d played, %.1f turns each. Draws: %d. Stalemates: %d. Faults: %d." % counts)
	if found.first_fault:
		lines.append(
			(
				"\n%s:%s: %s"
				% [found.first_fault.file, found.first_fault.line, found.first_fault.message]
			)
		)
	summary.text = "  ".join(lines)
	_add_table("Unit", found.units, ["damage", "healing", "damage_taken", "knock_outs"])
	_add_table("Skill", found.skills, ["uses", "damage", "healing"])


func _add_table(title: String, rows: Dictionary, keys: PackedStringArray) -> void:
	var table := Tree.new()
	table.size_flags_horizontal = SIZE_EXPAND_FILL
	table.columns = keys.size() + 1
	table.column_titles_visible = true
	table.hide_root = true
	table.hide_folding = true
	table.tooltip_text = "Means for one battle."
	table.set_column_title(0, title)
	table.create_item()
	for figures: Dictionary in rows.values():
		var row := table.create_item()
		row.set_text(0, figures.name)
		for index in keys.size():
			table.set_column_title(index + 1, keys[index].capitalize())
			row.set_text(index + 1, "%.1f" % figures[keys[index]])
			row.set_text_alignment(index + 1, HORIZONTAL_ALIGNMENT_RIGHT)
	_tables.add_child(table)
