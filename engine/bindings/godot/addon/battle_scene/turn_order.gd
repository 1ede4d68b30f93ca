extends HBoxContainer
## Whose the next turns are.

const Palette := preload("palette.gd")
const Stage := preload("stage.gd")


func show_turns(units: Array, stage: Stage) -> void:
	for old in get_children():
		remove_child(old)
		old.queue_free()
	for unit: String in units.filter(stage.card):
		var box := Palette.rounded(Color(Palette.INK, 0.75), 6)
		if get_child_count() == 0:
			box.bg_color = Color(Palette.GOLD, 0.3)
		box.border_color = stage.card(unit).figure.colour
		box.border_width_bottom = 3
		box.set_content_margin_all(5)
		var chip := Label.new()
		chip.text = stage.card(unit).unit.name
		chip.custom_minimum_size.x = 92
		chip.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		chip.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		chip.add_theme_font_size_override("font_size", 12)
		chip.add_theme_stylebox_override("normal", box)
		chip.modulate.a = 1.0 - 0.07 * get_child_count()
		add_child(chip)
