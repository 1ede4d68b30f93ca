extends "suite.gd"
## When a battle moves, and what it signals.

const GAUGE := """stats: [mhp, atk, spd]
pools: { hp: { max: mhp } }
scheduler: { gauge: { speed: spd, threshold: 100 } }"""
const PARRY := """fn on_will_take_damage(unit, damage) {
    if unit.ask("parry", [true, false]) { damage.cancel(); }
}"""


func test_three_blows_win_the_duel() -> void:
	var battle := duel()
	var blows := heard(battle.damage)
	var asked := heard(battle.command_needed)
	var lines := heard(battle.narrated)
	play_first_choices(battle)
	battle.start()
	expect(asked, [])
	var result: Dictionary = await battle.finished
	expect(result, {"winner": "heroes", "outcome": "victory", "ending": null, "goes_on": false})
	expect(asked, ["hero", "hero", "hero"])
	expect(each("amount", blows), [30, 30, 10])
	expect(blows[0].amount, 30)
	expect(each("text", lines).count("Hero uses Strike on Ogre"), 3)
	expect(battle.is_running(), false)


func test_a_handler_sees_the_battle_as_of_its_own_turn() -> void:
	var battle := duel()
	var seen := []
	battle.host_teams = []
	battle.turn_began.connect(func(_event: Dictionary) -> void: seen.append(ogre_hp(battle)))
	battle.start()
	battle.advance()
	expect(seen, [70, 40, 10])


func test_a_hold_keeps_back_the_next_event() -> void:
	var battle := duel()
	var events := heard(battle.event_happened)
	battle.action.connect(func(_event: Dictionary) -> void: battle.hold())
	play_first_choices(battle)
	battle.start()
	await frames(4)
	expect([events[-1].type, battle.is_held()], ["action", true])
	battle.resume()
	expect((await battle.damage).to, 40)


func test_wait_for_ends_with_its_signal_or_its_object() -> void:
	var battle := duel()
	var timer := Timer.new()
	battle.wait_for(timer.timeout)
	expect(battle.is_held(), true)
	timer.timeout.emit()
	expect(battle.is_held(), false)
	battle.wait_for(timer.timeout)
	timer.free()
	expect(battle.is_held(), false)
	var tween := create_tween()
	tween.tween_interval(1000)
	battle.wait_for(tween.finished)
	tween.kill()
	await frames(3)
	expect(battle.is_held(), false)


func test_a_signal_connected_by_a_handler_is_heard_at_once() -> void:
	var battle := duel()
	battle.host_teams = []
	battle.start()
	await battle.damage
	await battle.turn_began
	expect((await battle.damage).to, 10)


## The suite runs at a fixed 50 frames a second, and the hero's gauge fills in one.
func test_the_gauge_follows_the_frames_and_the_pause() -> void:
	var battle := duel({"rules.yaml": GAUGE})
	var asked := heard(battle.command_needed)
	battle.start()
	await frames(25)
	expect(battle.view().tick, 0.5)
	paused = true
	await frames(100)
	paused = false
	battle.hold()
	await frames(100)
	battle.resume()
	expect([battle.view().tick, asked], [0.5, []])
	await frames(25)
	expect(asked, ["hero"])


func test_a_unit_that_falls_while_it_waits_is_withdrawn() -> void:
	var battle := duel({"rules.yaml": GAUGE})
	var withdrawn := heard(battle.command_withdrawn)
	battle.rules.overrides = ["units.ogre.stats.atk=50"]
	battle.start()
	expect((await battle.finished).winner, "monsters")
	expect(withdrawn, ["hero"])


func test_a_question_waits_for_its_answer() -> void:
	var battle := duel({"effects/parry.rhai": PARRY})
	var blows := heard(battle.damage)
	battle.command_needed.connect(func(unit: String) -> void: battle.submit({"unit": unit}))
	battle.start()
	battle.apply({"effect": "parry", "holder": "hero"})
	expect((await battle.question_asked).choices, [true, false])
	battle.answer(true)
	await battle.question_asked
	expect(blows, [])
	battle.answer(false)
	expect((await battle.damage).to, 90)


func test_a_command_is_asked_for_again_after_a_question() -> void:
	var battle := duel({"rules.yaml": GAUGE, "effects/parry.rhai": PARRY})
	var withdrawn := heard(battle.command_withdrawn)
	battle.start()
	battle.apply({"effect": "parry", "holder": "hero"})
	await battle.command_needed
	await battle.question_asked
	expect(withdrawn, ["hero"])
	battle.answer(true)
	expect(await battle.command_needed, "hero")


func test_a_new_battle_has_none_of_the_last_ones_holds() -> void:
	var battle := duel()
	battle.start()
	battle.hold()
	battle.start()
	expect(await battle.command_needed, "hero")
	battle.resume()
	expect(battle.last_error, {})


func test_advance_returns_from_a_paused_gauge() -> void:
	var battle := duel({"rules.yaml": GAUGE})
	battle.start()
	battle.set_paused(true)
	battle.advance()
	expect([battle.view().paused, battle.view().tick], [true, 0])


func test_a_gauges_replay_takes_as_long_as_the_battle() -> void:
	var battle := duel({"rules.yaml": GAUGE})
	battle.host_teams = []
	battle.record = true
	battle.start()
	battle.advance()
	var began := Engine.get_process_frames()
	battle.open_replay(battle.replay())
	await battle.finished
	# Three blows, a second apart.
	expect(roundi((Engine.get_process_frames() - began) / 50.0), 3)


func test_a_sequence_goes_on_with_the_wounds_of_the_last_battle() -> void:
	var encounters: String = DUEL["encounters.yaml"] + "\ntwice: { sequence: [duel, duel] }"
	var battle := duel({"encounters.yaml": encounters})
	battle.encounter = "twice"
	# The ogre lasts four blows, and so strikes once.
	battle.rules.overrides = ["units.ogre.stats.mhp=100"]
	play_first_choices(battle)
	battle.start()
	expect((await battle.finished).goes_on, true)
	expect(battle.next_battle(), true)
	expect((await battle.finished).goes_on, false)
	expect(battle.view().units[0].pools.hp.value, 80)
	# As a game's own save file would give it back, with floats.
	battle.starting_party = JSON.parse_string(JSON.stringify(battle.party("heroes")))
	battle.encounter = "duel"
	battle.start()
	expect(battle.view().units[0].pools.hp.value, 80)


func test_a_save_goes_on_where_it_was() -> void:
	var battle := duel()
	battle.start()
	battle.advance()
	battle.submit(STRIKE)
	battle.advance()
	var saved := battle.save()
	battle.start()
	expect(battle.restore(saved), true)
	expect(await battle.command_needed, "hero")
	expect(ogre_hp(battle), 40)


func test_a_replay_gives_the_recorded_events_under_each_scheduler() -> void:
	for pack: String in ["skirmish", "atb", "saga", "tamers"]:
		var battle := battle_of(pack)
		var summary := battle.rules.summary()
		battle.host_teams = [summary.encounters[summary.default_encounter][0]]
		battle.record = true
		var events := heard(battle.event_happened)
		play_first_choices(battle)
		battle.start()
		var result: Dictionary = await battle.finished
		var viewer := battle_of(pack)
		var replayed := heard(viewer.event_happened)
		var asked := heard(viewer.command_needed)
		viewer.open_replay(battle.replay())
		expect(await viewer.finished, result)
		expect([replayed == events, asked], [true, []])


func test_a_handler_may_restart_stop_or_free_the_battle() -> void:
	var battle := duel()
	var beginnings := heard(battle.battle_began)
	battle.host_teams = []
	battle.damage.connect(func(_event: Dictionary) -> void: battle.start(), CONNECT_ONE_SHOT)
	battle.damage.connect(func(_event: Dictionary) -> void: battle.advance())
	battle.knocked_out.connect(func(_event: Dictionary) -> void: battle.stop())
	battle.start()
	await frames(3)
	expect([beginnings.size(), battle.is_running()], [2, false])
	battle.start()
	await battle.turn_began
	battle.queue_free()
	await frames(3)
	expect(is_instance_valid(battle), false)


func test_a_subclass_with_its_own_process_still_plays() -> void:
	var script := GDScript.new()
	script.source_code = """extends TurnwrightBattle
func _ready() -> void: pass
func _process(_delta: float) -> void: pass"""
	script.reload()
	var battle: TurnwrightBattle = script.new()
	battle.rules = duel().rules
	battle.autostart = true
	root.add_child(battle)
	expect((await battle.finished).winner, "heroes")


func test_ten_thousand_battles_leak_no_object() -> void:
	var rules := rules_of("skirmish")
	var ended := [0]
	var before := [Performance.get_monitor(Performance.OBJECT_COUNT), OS.get_static_memory_usage()]
	for number in 10_000:
		var battle := TurnwrightBattle.new()
		battle.rules = rules
		battle.knocked_out.connect(func(_event: Dictionary) -> void: pass)
		battle.finished.connect(func(_result: Dictionary) -> void: ended[0] += 1)
		battle.start()
		battle.advance()
		battle.free()
	expect(ended[0], 10_000)
	expect(Performance.get_monitor(Performance.OBJECT_COUNT), before[0])
	# Less than the smallest value for each battle, so no dictionary or string is left either.
	expect(OS.get_static_memory_usage() - before[1] < 100_000, true)
