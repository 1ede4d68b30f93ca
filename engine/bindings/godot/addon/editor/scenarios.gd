@tool
extends "findings.gd"
## Runs a pack's scenarios on another thread, and lists how they went.

signal finished

var _thread: Thread


func _exit_tree() -> void:
	if _thread:
		_thread.wait_to_finish()
		_thread = null


## The thread needs `rules` to itself.
func run(rules: TurnwrightRules) -> void:
	if not _thread:
		begin("Running...", "Progress1")
		_thread = Thread.new()
		_thread.start(func() -> void: _show.call_deferred(rules.test()))


func _show(results: Array) -> void:
	_exit_tree()
	var failed := results.filter(
		func(result: Dictionary) -> bool: return not result.failures.is_empty()
	)
	var summary := "%d passed, %d failed." % [results.size() - failed.size(), failed.size()]
	begin(
		summary if results else "This pack has no scenarios in tests/.",
		"StatusError" if failed else "StatusSuccess"
	)
	for result: Dictionary in failed:
		var row := add_row(result.name, "StatusError", result)
		for failure: Dictionary in result.failures:
			add_problem(failure, row)
	for result: Dictionary in results:
		if result.failures.is_empty():
			add_row(result.name, "StatusSuccess", result)
	finished.emit()
