extends "suite.gd"
## Loading packs, and asking about them.


func test_a_required_pack_is_found_beside_the_one_that_is_named() -> void:
	duel()
	var folder := duel_folder().get_base_dir().path_join("hard")
	write(folder, {"pack.yaml": 'id: hard\nrequires: { duel: "*" }'})
	expect(each("id", rules_of(folder + "/").summary().packs), ["duel", "hard"])


func test_godots_own_files_change_nothing() -> void:
	var battle := duel(
		{
			"units.yaml.uid": "uid://a",
			"units/a.csv.import": "[remap]",
			"text/fr.fr.translation": "?"
		}
	)
	expect(battle.rules.check(), [])
	expect(TurnwrightRules.files_in(duel_folder()).size(), DUEL.size())


func test_mods_layer_in_order_of_name() -> void:
	var battle := duel()
	for mod: Array in [["a", 80], ["b", 90]]:
		var files := {
			"pack.yaml": 'id: %s\nrequires: { duel: "*" }' % mod[0],
			"patch.yaml": "set: { units.ogre.stats.mhp: %d }" % mod[1]
		}
		write("user://mods/" + mod[0], files)
	battle.start()
	expect(ogre_hp(battle), 70)
	battle.rules.mods_folder = "user://mods"
	battle.start()
	expect(ogre_hp(battle), 90)


func test_a_battle_follows_a_saved_edit() -> void:
	var battle := duel()
	battle.start()
	await battle.command_needed
	write(duel_folder(), {"skills.yaml": str(DUEL["skills.yaml"]).replace("* 2", "* 3")})
	expect(await battle.reloaded, [])
	battle.submit(STRIKE)
	expect((await battle.damage).amount, 45)


func test_text_follows_the_locale_in_mid_battle() -> void:
	var battle := duel(
		{"text/fr.csv": "key,text\nskills.strike.name,Frappe\nunits.ogre.name,Ogresse"}
	)
	var lines := heard(battle.narrated)
	battle.start()
	battle.advance()
	TranslationServer.set_locale("fr_CA")
	expect(
		[battle.commands("hero")[0].name, battle.rules.name_of("skill", "strike")],
		["Frappe", "Frappe"]
	)
	battle.submit(STRIKE)
	battle.advance()
	expect("Hero uses Frappe on Ogresse" in each("text", lines), true)
	battle.rules.language = "en"
	expect(battle.commands("hero")[0].name, "Strike")
	TranslationServer.set_locale("en")


func test_questions_about_a_battle_give_godots_values() -> void:
	var battle := duel()
	battle.explained = true
	battle.start()
	battle.advance()
	var typed: Dictionary = {unit = &"hero", skill = "strike", target = "ogre"}
	expect(battle.preview(typed).changes[0].typical, -30)
	expect(battle.forecast(4), ["hero", "hero", "ogre", "hero"])
	expect(battle.explain_stat("hero", "atk").value, 15)
	expect(battle.pending(), ["hero"])
	battle.submit(typed)
	expect("a.atk * 2" in battle.explain(await battle.damage), true)


func test_an_ai_can_search_and_give_hints() -> void:
	var battle := duel()
	battle.ai = {"monsters": "search:quick"}
	battle.start()
	battle.advance()
	expect(battle.hint("hero")[0].choice, STRIKE)
	var found := battle.rules.simulate(1, "", -1, -1, ["monsters=random"])
	expect(found.ai, {"heroes": "pack", "monsters": "random"})


func test_a_simulation_on_a_thread_gives_the_figures_of_simulate() -> void:
	var simulation := TurnwrightSimulation.new()
	root.add_child(simulation)
	simulation.rules = rules_of("skirmish")
	simulation.battles = 4_000_000_000
	simulation.start()
	await frames(2)
	expect(simulation.is_running(), true)
	simulation.battles = 300
	simulation.seed = 5
	simulation.start()
	expect(await simulation.finished, simulation.rules.simulate(300, "", 5))


func test_rules_load_on_another_thread() -> void:
	ResourceSaver.save(duel().rules, "res://threaded.tres")
	ResourceLoader.load_threaded_request("res://threaded.tres")
	var rules: TurnwrightRules = ResourceLoader.load_threaded_get("res://threaded.tres")
	var thread := Thread.new()
	thread.start(rules.simulate.bind(5))
	expect(thread.wait_to_finish().wins.heroes, 5)
