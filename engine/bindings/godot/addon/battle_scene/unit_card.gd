extends VBoxContainer
## One unit: its figure, name, pools and statuses.

signal clicked

const Figure := preload("figure.gd")
const Palette := preload("palette.gd")
const PoolBar := preload("pool_bar.gd")

## As the battle's view last gave it.
var unit := {}
var is_ally := false

var _rules: TurnwrightRules
var _bars := {}
var _effects := []

@onready var figure: Figure = %Figure
@onready var _name: Label = %Name
@onready var _pools: VBoxContainer = %Pools
@onready var _statuses: HFlowContainer = %Statuses


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		clicked.emit()


func begin(rules: TurnwrightRules, id: String, on_players_side: bool) -> void:
	_rules = rules
	is_ally = on_players_side
	figure.shape_for(id.get_slice("#", 0), is_ally, get_index())


func show_unit(shown: Dictionary) -> void:
	unit = shown
	visible = not unit.gone and not unit.reserve
	figure.is_fallen = not unit.alive
	modulate.a = 1.0 if unit.alive else 0.55
	_name.text = unit.name
	tooltip_text = unit.description
	figure.intent = (
		_rules.name_of("skill", unit.intent.skill) if unit.intent and "skill" in unit.intent else ""
	)
	for pool: String in unit.pools:
		if unit.pools[pool]["max"] or pool == "hp":
			_bar(pool).show_pool(_rules.name_of("pool", pool), unit.pools[pool])
	show_effects(unit.effects)


func show_pool(pool: String, value: float) -> void:
	if pool in _bars:
		_bar(pool).value = value


func show_coming_change(amount: int) -> void:
	_bar("hp").coming = amount


func show_effects(effects: Array) -> void:
	if effects == _effects:
		return
	_effects = effects
	# Icons are reused, so that a tooltip stays open while a timer runs.
	while _statuses.get_child_count() < effects.size():
		_statuses.add_child(_new_icon())
	for index in _statuses.get_child_count():
		var icon := _statuses.get_child(index) as Label
		icon.visible = index < effects.size()
		if icon.visible:
			_show_effect(icon, effects[index])


func fall() -> void:
	figure.is_fallen = true


func lunge(speed: float) -> void:
	var tween := create_tween().set_speed_scale(speed).set_trans(Tween.TRANS_QUAD)
	tween.tween_property(figure, "lean", 26.0, 0.14)
	tween.tween_property(figure, "lean", 0.0, 0.25)


func flinch(speed: float) -> void:
	var tween := create_tween().set_speed_scale(speed).set_parallel()
	tween.tween_property(figure, "lean", 0.0, 0.3).from(-14.0)
	tween.tween_property(figure, "self_modulate", Color.WHITE, 0.3).from(Color(2.5, 1.4, 1.4))


## Floats a number or a word up from the figure.
func pop_up(text: String, colour: Color, speed: float) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = "FloatingNumber"
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_color_override("font_color", colour)
	label.size.x = figure.size.x
	label.position.y = figure.top() - 10
	label.z_index = 1
	figure.add_child(label)
	var tween := label.create_tween().set_speed_scale(speed)
	(
		tween
		. tween_property(label, "position:y", -44.0, 0.5)
		. as_relative()
		. set_ease(Tween.EASE_OUT)
		. set_trans(Tween.TRANS_CUBIC)
	)
	tween.tween_property(label, "modulate:a", 0.0, 0.25)
	tween.tween_callback(label.queue_free)


func _bar(pool: String) -> PoolBar:
	if pool not in _bars:
		_bars[pool] = PoolBar.new(pool)
		_pools.add_child(_bars[pool])
	return _bars[pool]


func _new_icon() -> Label:
	var icon := Label.new()
	icon.theme_type_variation = "StatusIcon"
	icon.custom_minimum_size = Vector2(24, 22)
	icon.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	icon.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	icon.mouse_filter = MOUSE_FILTER_PASS
	return icon


func _show_effect(icon: Label, effect: Dictionary) -> void:
	var words := str(effect.name).split(" ", false)
	icon.text = words[0][0] + words[-1][0] if words.size() > 1 else str(effect.name).left(2)
	icon.text += " %d" % effect.stacks if effect.stacks > 1 else ""
	icon.add_theme_stylebox_override(
		"normal", Palette.rounded(Palette.of(effect.id, 0.45, 0.95), 7)
	)
	var time := " (%s)" % _rules.duration(effect.time_left) if effect.time_left else ""
	icon.tooltip_text = "%s%s\n%s" % [effect.name, time, effect.description]
