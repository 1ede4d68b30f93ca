extends Node
## An autoload that plays the demo's first fight with input events alone, by keyboard, pad and mouse
## in turn. With `-- FOLDER` it saves screenshots there.

var _presses := 0


func _ready() -> void:
	seed(3)
	await _frames(3)
	var title := get_tree().current_scene
	await _shoot("title")
	await _press_first_choice()
	var scene := title.get_node("BattleScene")
	var battle: TurnwrightBattle = scene.battle
	var results := []
	scene.closed.connect(func(result: Dictionary) -> void: results.append(result))
	var commands := [0]
	battle.command_needed.connect(func(_unit: String) -> void: commands[0] += 1)
	while results.is_empty():
		if scene.menu.choices.buttons():
			await _shoot("choice_%d" % _presses)
			await _press_first_choice()
		await _frames(1)
	await _frames(2)
	var is_back: bool = title.choices.is_visible_in_tree()
	var pack: Dictionary = title.rules.summary().packs[-1]
	print(
		JSON.stringify(
			{"result": results[0], "commands": commands[0], "back": is_back, "pack": pack.location}
		)
	)
	get_tree().quit()


func _press_first_choice() -> void:
	await _frames(2)
	_presses += 1
	match _presses % 3:
		0:
			for code: Key in [KEY_DOWN, KEY_UP, KEY_ENTER]:
				var key := InputEventKey.new()
				key.keycode = code
				await _tap(key)
		1:
			for index: JoyButton in [JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
				var button := InputEventJoypadButton.new()
				button.button_index = index
				await _tap(button)
		2:
			var click := InputEventMouseButton.new()
			click.button_index = MOUSE_BUTTON_LEFT
			var focused := get_viewport().gui_get_focus_owner()
			click.position = (
				get_viewport().get_screen_transform() * focused.get_global_rect().get_center()
			)
			await _tap(click)


func _tap(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		var half: InputEvent = event.duplicate()
		half.set("pressed", is_down)
		Input.parse_input_event(half)
		await _frames(1)


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _shoot(title: String) -> void:
	for folder in OS.get_cmdline_user_args():
		await _frames(2)
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(folder.path_join(title + ".png"))
