extends HBoxContainer
## Asks the player for a skill, its option and its target, and shows what each would do.

const ChoiceList := preload("choice_list.gd")
const Palette := preload("palette.gd")
const Stage := preload("stage.gd")

var battle: TurnwrightBattle
var stage: Stage:
	set(value):
		stage = value
		stage.unit_pointed_at.connect(_on_unit_pointed_at)
		stage.unit_clicked.connect(_on_unit_clicked)

## What draws each page, from the first to the one shown.
var _pages: Array[Callable] = []
var _target_buttons := {}

@onready var choices: ChoiceList = %Choices
@onready var _heading: Label = %Heading
@onready var _details: RichTextLabel = %Details


func _ready() -> void:
	choices.cancelled.connect(_go_back)


func ask_for_command(unit: String) -> void:
	close()
	stage.mark_actor(unit)
	_turn_to(_list_skills.bind(unit))


func ask_question(question: Dictionary) -> void:
	close()
	_turn_to(_list_answers.bind(question))


## Shows a message with one button.
func announce(message: String, button: String, then: Callable) -> void:
	close()
	_say(message)
	choices.add(button, then)
	choices.focus()


func close() -> void:
	_pages.clear()
	_begin_page("")


## Lists the skills afresh, since they may have changed.
func redraw() -> void:
	if _pages:
		_pages.resize(1)
		_pages[0].call()


func _turn_to(page: Callable) -> void:
	_pages.append(page)
	page.call()


func _go_back() -> void:
	if _pages.size() > 1:
		_pages.pop_back()
		_pages[-1].call()


func _begin_page(heading: String) -> void:
	_heading.text = heading
	_target_buttons.clear()
	_details.clear()
	choices.clear()
	stage.mark_targets([], [])


func _end_page() -> void:
	if _pages.size() > 1:
		choices.add(tr("Back"), _go_back).focus_entered.connect(stage.mark_targets.bind([], []))
	choices.focus()


func _list_skills(unit: String) -> void:
	_begin_page(stage.card(unit).unit.name)
	for entry: Dictionary in battle.commands(unit):
		var command := {"unit": unit, "skill": entry.skill}
		var chosen := Callable() if entry.barred else _complete.bind(entry, command, entry.targets)
		var button := choices.add(entry.name, chosen, _costs(entry))
		button.focus_entered.connect(_describe.bind(entry, command))
	choices.add(tr("Wait"), _submit.bind({"unit": unit})).focus_entered.connect(_details.clear)
	_end_page()


func _costs(entry: Dictionary) -> String:
	var costs := PackedStringArray()
	for pool: String in entry.costs:
		if pool in entry.stock and entry.costs[pool] == 1:
			costs.append("×%d" % entry.stock[pool])
		else:
			costs.append("%d %s" % [entry.costs[pool], battle.rules.name_of("pool", pool)])
	return ", ".join(costs)


## Asks for what the command still lacks, or gives it.
func _complete(entry: Dictionary, command: Dictionary, targets: Array) -> void:
	if entry.options and "option" not in command:
		_turn_to(_list_options.bind(entry, command))
	elif entry.needs_target and "target" not in command:
		_turn_to(_list_targets.bind(entry, command, targets))
	else:
		_submit(command)


func _list_options(entry: Dictionary, command: Dictionary) -> void:
	_begin_page(entry.name)
	for index: int in entry.options.size():
		var named := command.merged({"option": entry.options[index]})
		var chosen := _complete.bind(entry, named, entry.option_targets[index])
		choices.add(_name_of(named.option), chosen).focus_entered.connect(
			_describe.bind(entry, named)
		)
	_end_page()


func _list_targets(entry: Dictionary, command: Dictionary, targets: Array) -> void:
	_begin_page(entry.name)
	for target: String in targets:
		var aimed := command.merged({"target": target})
		var button := choices.add(_name_of(target), _submit.bind(aimed))
		button.focus_entered.connect(_describe.bind(entry, aimed))
		_target_buttons[target] = button
	_end_page()


func _list_answers(question: Dictionary) -> void:
	_begin_page(_name_of(question.unit))
	_say(question.prompt if question.prompt else battle.rules.name_of("phrase", question.name))
	for choice: Variant in question.choices:
		choices.add(_name_of(choice), _answer.bind(choice))
	_end_page()


func _name_of(choice: Variant) -> String:
	if choice is String and stage.card(choice):
		return stage.card(choice).unit.name
	return battle.rules.name_of_option(choice)


func _submit(command: Dictionary) -> void:
	if battle.submit(command):
		close()
	else:
		# Under the gauge, a target can fall while the menu is open.
		redraw()


func _answer(choice: Variant) -> void:
	close()
	battle.answer(choice)


func _describe(entry: Dictionary, command: Dictionary) -> void:
	_details.clear()
	stage.mark_targets([], [])
	_say(entry.name, Palette.GOLD)
	_say(entry.description)
	if entry.barred:
		_say(tr("Cannot be used: %s") % entry.barred, Palette.HARM)
	elif (
		(not entry.options or "option" in command)
		and (not entry.needs_target or "target" in command)
	):
		_preview(command)
	if "target" in command:
		for effect: Dictionary in stage.card(command.target).unit.effects:
			_say("%s: %s" % [effect.name, effect.description], Palette.QUIET)


func _preview(command: Dictionary) -> void:
	var preview := battle.preview(command)
	if preview.is_empty():
		return
	var reached: Array = [command.target] if "target" in command else []
	for chances: Dictionary in preview.chances:
		var parts := PackedStringArray()
		if chances.hp_if_hit and chances.hp_if_hit != [0, 0]:
			var ends: Array = chances.hp_if_hit
			parts.append(
				tr("%+d HP") % ends[0] if ends[0] == ends[1] else tr("%+d to %+d HP") % ends
			)
		if chances.hit > 0 and chances.hit < 100:
			parts.append(tr("hit %d%%") % maxi(chances.hit, 1))
		if chances.knock_out > 0:
			parts.append(tr("knock-out %d%%") % maxi(chances.knock_out, 1))
		for effect: String in chances.effects:
			parts.append(
				(
					"%s %d%%"
					% [battle.rules.name_of("effect", effect), maxi(chances.effects[effect], 1)]
				)
			)
		if parts and stage.card(chances.holder):
			reached.append(chances.holder)
			_say("%s: %s" % [_name_of(chances.holder), ", ".join(parts)], Palette.MAGIC)
	stage.mark_targets(reached, preview.changes)


func _say(text: String, colour: Color = Palette.TEXT) -> void:
	if text:
		_details.push_color(colour)
		_details.add_text(text + "\n")
		_details.pop()


func _on_unit_pointed_at(unit: String) -> void:
	if unit in _target_buttons:
		(_target_buttons[unit] as Button).grab_focus()


func _on_unit_clicked(unit: String) -> void:
	if unit in _target_buttons:
		(_target_buttons[unit] as Button).pressed.emit()
