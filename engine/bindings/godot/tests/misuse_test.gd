extends "suite.gd"
## What goes wrong is an error, and the game goes on. godot.test.js reads the errors.


func test_bad_arguments_change_nothing() -> void:
	var battle := duel()
	expect([battle.view(), battle.save(), battle.submit(STRIKE)], [{}, "", false])
	battle.start()
	battle.advance()
	var saved := battle.save()
	expect(battle.submit({"unit": "hero", "skill": "strik"}), false)
	expect(battle.last_error.code, "unknown_id")
	var endless := []
	endless.append(endless)
	var doubled := []
	for doubling in 60:
		doubled = [doubled, doubled]
	for value: Variant in [endless, doubled, NAN, self, {1: 2}, Color.RED]:
		expect([battle.answer(value), battle.last_error.kind], [false, "bad_request"])
	endless.clear()
	expect(
		[battle.submit({"unti": "hero"}), battle.restore("?"), battle.open_replay(saved)],
		[false, false, false]
	)
	expect([battle.forecast(-1), battle.replay(), battle.next_battle()], [[], "", false])
	battle.resume()
	battle.wait_for(Signal())
	battle.encounter = "dual"
	expect(battle.start(), false)
	expect([battle.save() == saved, battle.is_held(), battle.last_error], [true, false, {}])


func test_no_rules_and_no_packs_are_refused() -> void:
	var battle := battle_of("res://nowhere")
	expect([battle.start(), battle.last_error.kind], [false, "content"])
	battle.rules = TurnwrightRules.new()
	expect(battle.start(), false)
	battle.rules = null
	expect(battle.start(), false)


func test_a_script_fault_does_not_stop_the_battle() -> void:
	var battle := duel(
		{
			"effects/faulty.rhai":
			'fn on_turn_began(unit, turn) {\n    unit.lose("hp", 1 / (unit.hp - 100));\n}'
		}
	)
	var faults := heard(battle.fault)
	play_first_choices(battle)
	battle.start()
	battle.apply({"effect": "faulty", "holder": "hero"})
	expect((await battle.finished).winner, "heroes")
	expect([faults[0].file, faults[0].line], [duel_folder() + "/effects/faulty.rhai", 2])


func test_a_bad_edit_leaves_the_battle_its_rules() -> void:
	var battle := duel()
	battle.start()
	battle.advance()
	write(duel_folder(), {"skills.yaml": str(DUEL["skills.yaml"]).replace("atk", "atck")})
	while battle.rules.last_error.is_empty():
		await process_frame
	battle.submit(STRIKE)
	expect((await battle.damage).amount, 30)
	write(duel_folder(), DUEL)
	expect(await battle.reloaded, [])


func test_a_broken_mod_is_left_out() -> void:
	var battle := duel()
	write(
		"user://some/broken",
		{
			"pack.yaml": 'id: broken\nrequires: { duel: "*" }',
			"patch.yaml": "set: { units.ogr.stats.mhp: 1 }"
		}
	)
	write(
		"user://some/good",
		{
			"pack.yaml": 'id: good\nrequires: { duel: "*" }',
			"patch.yaml": "set: { units.ogre.stats.mhp: 5 }"
		}
	)
	battle.rules.mods_folder = "user://some"
	battle.start()
	expect(ogre_hp(battle), 5)
	expect(
		battle.rules.skipped_mods.keys().map(
			func(folder: String) -> String: return folder.get_file()
		),
		["broken"]
	)
	write("user://some/good", {"patch.yaml": "set: { units.ogr.stats.mhp: 5 }"})
	while battle.rules.last_error.is_empty():
		await process_frame
	expect([battle.rules.reload(), ogre_hp(battle)], [false, 5])


func test_a_replay_under_other_rules_says_so() -> void:
	var battle := duel()
	battle.record = true
	play_first_choices(battle)
	battle.start()
	battle.advance()
	battle.rules.overrides = ["units.hero.stats.atk=16"]
	battle.open_replay(battle.replay())
	expect(battle.submit(STRIKE), false)
	expect((await battle.finished).outcome, "diverged")


func test_freeing_the_battle_in_its_own_signal_is_survived() -> void:
	var battle := duel()
	battle.turn_began.connect(func(_event: Dictionary) -> void: battle.free())
	battle.start()
	await frames(3)
	expect(root.get_child_count() <= 1, true)
