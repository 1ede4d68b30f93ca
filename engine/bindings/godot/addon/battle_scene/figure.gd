extends Control
## A stand-in for a unit's sprite, drawn from its id: a traveller for an ally, a beast for a foe.

const Palette := preload("palette.gd")

## The drawing's height above the feet, before it is scaled to fit.
const HEIGHT := 112.0
const SKINS: PackedColorArray = ["f3cfae", "d9a47c", "a9714b", "f7dcc4"]

var colour := Color.WHITE
var is_acting := false
var is_targeted := false
var is_fallen := false
## The name of the skill that it means to use.
var intent := ""
## How far it has stepped towards the other side.
var lean := 0.0

var _is_ally := false
var _number := 0
var _genes := "".md5_buffer()
var _seconds := 0.0


func _process(delta: float) -> void:
	_seconds += delta
	queue_redraw()


func _draw() -> void:
	var zoom := _zoom()
	var facing := 1.0 if _is_ally else -1.0
	var feet := Vector2(size.x / 2 + lean * facing, size.y - 10)
	draw_set_transform(feet, 0, Vector2(zoom, 0.26 * zoom))
	draw_circle(Vector2.ZERO, 42, Color(0, 0, 0, 0.35))
	if is_acting and not is_fallen:
		draw_arc(Vector2.ZERO, 48, 0, TAU, 48, Palette.GOLD, 6, true)
	var breath := 0.3 if is_fallen else 1.0 + 0.018 * sin(2.2 * _seconds + _genes[1])
	draw_set_transform(feet, 0, Vector2(facing * zoom, breath * zoom))
	var tint := Palette.QUIET.darkened(0.4) if is_fallen else colour
	if _is_ally:
		_draw_traveller(tint)
	else:
		_draw_beast(tint)
	draw_set_transform(Vector2(size.x / 2, top() - 6))
	if is_targeted:
		var tip := Vector2(0, 3 * sin(6 * _seconds))
		_shape([tip, tip + Vector2(-10, -14), tip + Vector2(10, -14)], Palette.GOLD)
	elif intent:
		var font := get_theme_default_font()
		draw_string(
			font,
			Vector2(-size.x / 2, 0),
			intent,
			HORIZONTAL_ALIGNMENT_CENTER,
			size.x,
			13,
			Palette.HARM
		)


## Foes of one kind look alike. Allies differ by their `number` in the team.
func shape_for(kind: String, is_ally: bool, number: int) -> void:
	_number = number
	_is_ally = is_ally
	_genes = kind.md5_buffer()
	colour = (
		Color.from_hsv(fmod(0.6 + 0.38 * number, 1), 0.55, 0.88)
		if is_ally
		else Palette.of(kind, 0.45, 0.7)
	)


## The height of its head within the control.
func top() -> float:
	return size.y - 10 - HEIGHT * _zoom()


func _zoom() -> float:
	return clampf(minf((size.y - 30) / HEIGHT, size.x / 100.0), 0.2, 1.2)


func _shape(points: PackedVector2Array, fill: Color) -> void:
	draw_colored_polygon(points, fill)
	# Polygons have hard edges, and lines do not.
	draw_polyline(points + PackedVector2Array([points[0]]), fill, 1.0, true)


func _disc(centre: Vector2, radius: float, fill: Color) -> void:
	draw_circle(centre, radius, fill, true, -1, true)


func _draw_traveller(tint: Color) -> void:
	var steel := tint.lerp(Color.WHITE, 0.8)
	_shape(
		[Vector2(-30, 0), Vector2(-15, -62), Vector2(13, -62), Vector2(26, 0)], tint.darkened(0.3)
	)
	_shape([Vector2(-12, 0), Vector2(-8, -62), Vector2(13, -62), Vector2(26, 0)], tint)
	draw_line(Vector2(-21, -30), Vector2(20, -30), tint.darkened(0.6), 5, true)
	_disc(Vector2(-2, -78), 22, tint.darkened(0.15))
	_shape([Vector2(-20, -88), Vector2(-30, -106), Vector2(-2, -99)], tint.darkened(0.15))
	_disc(Vector2(3, -76), 15, tint if is_fallen else SKINS[_genes[2] % SKINS.size()])
	for x: float in [3, 12]:
		_disc(Vector2(x, -77), 2, Palette.INK)
	match mini(_number % 4, 2):
		2:
			draw_line(Vector2(32, 0), Vector2(36, -84), Color("8a6a4a"), 4, true)
			_disc(Vector2(36, -90), 13, Color(Palette.GOLD, 0.22))
			_disc(Vector2(36, -90), 7, Palette.GOLD)
		1:
			_shape(
				[
					Vector2(25, -38),
					Vector2(39, -88),
					Vector2(45, -96),
					Vector2(46, -86),
					Vector2(32, -36)
				],
				steel
			)
			draw_line(Vector2(20, -39), Vector2(38, -34), Palette.GOLD, 4, true)
		0:
			_shape(
				[
					Vector2(12, -56),
					Vector2(42, -56),
					Vector2(42, -28),
					Vector2(27, -12),
					Vector2(12, -28)
				],
				steel
			)
			_disc(Vector2(27, -38), 6, tint.darkened(0.3))


func _draw_beast(tint: Color) -> void:
	var height := 62.0 + _genes[2] % 26
	var outline := PackedVector2Array()
	for step in 41:
		var angle := PI * step / 40
		var ripple := 1.0 + 0.05 * sin(angle * (5 + _genes[3] % 8))
		outline.append(
			Vector2(
				42 * cos(angle) * ripple,
				-height * pow(sin(angle), 0.6) * ripple if step < 40 else 0.0
			)
		)
	for x: float in [-22, 18]:
		var root := Vector2(x, 16 - height)
		var tip := root + Vector2(x * 0.6, -24 - _genes[4] % 14)
		_shape(
			[root + Vector2(-10, 4), tip, root + Vector2(10, 4)],
			tint.lightened(0.45) if _genes[5] % 2 else tint.darkened(0.25)
		)
	_shape(outline, tint)
	_disc(Vector2(8, -18), 17, tint.lightened(0.14))
	var eyes := 1 + _genes[6] % 3
	for eye in eyes:
		var centre := Vector2(10 + 17 * (eye - (eyes - 1) / 2.0), -0.66 * height)
		_disc(centre, 11.0 - 1.6 * eyes, Palette.INK if is_fallen else Color("fff3c4"))
		_disc(centre + Vector2(2, 0), 3, Palette.INK)
	var mouth := Vector2(10, -0.4 * height)
	draw_line(mouth - Vector2(15, 0), mouth + Vector2(15, 0), Palette.INK, 3, true)
	for x: float in [-9, 9]:
		_shape(
			[mouth + Vector2(x - 4, 1), mouth + Vector2(x + 4, 1), mouth + Vector2(x, 9)],
			Palette.TEXT
		)
