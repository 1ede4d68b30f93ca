extends ScrollContainer
## A column of choices for the mouse, the keyboard and a pad.

signal cancelled

const Palette := preload("palette.gd")

var _column := VBoxContainer.new()


func _init() -> void:
	follow_focus = true
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	_column.size_flags_horizontal = SIZE_EXPAND_FILL
	_column.add_theme_constant_override("separation", 1)
	add_child(_column)


func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or buttons().is_empty() or not event.is_pressed():
		return
	# Godot's default actions have the pad's directions, and not its buttons.
	var pad := event as InputEventJoypadButton
	var click := event as InputEventMouseButton
	var focused := get_viewport().gui_get_focus_owner() as Button
	if pad and pad.button_index == JOY_BUTTON_A and focused in buttons():
		accept_event()
		if not focused.disabled:
			focused.pressed.emit()
	elif (
		event.is_action_pressed("ui_cancel")
		or (pad and pad.button_index == JOY_BUTTON_B)
		or (click and click.button_index == MOUSE_BUTTON_RIGHT)
	):
		accept_event()
		cancelled.emit()


func buttons() -> Array[Node]:
	return _column.get_children()


func clear() -> void:
	for button in buttons():
		_column.remove_child(button)
		button.queue_free()


## A choice with no `chosen` can be looked at, and not taken. `remark` stands at the right.
func add(text: String, chosen: Callable, remark: String = "") -> Button:
	var button := Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	button.disabled = chosen.is_null()
	if not button.disabled:
		button.pressed.connect(chosen)
	button.mouse_entered.connect(button.grab_focus)
	var label := Label.new()
	label.text = remark
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	label.add_theme_color_override(
		"font_color", Palette.QUIET if button.disabled else Palette.MAGIC
	)
	label.add_theme_font_size_override("font_size", 13)
	button.add_child(label)
	label.set_anchors_preset(PRESET_FULL_RECT)
	label.offset_right = -10
	_column.add_child(button)
	return button


## Call it when all have been added.
func focus(index: int = 0) -> void:
	var first := buttons()[0] as Button
	var last := buttons()[-1] as Button
	first.focus_neighbor_top = last.get_path()
	last.focus_neighbor_bottom = first.get_path()
	(buttons()[index] as Button).grab_focus()
