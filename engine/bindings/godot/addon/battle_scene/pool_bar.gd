extends Control
## A pool as a bar that slides to its value. The scheduler's gauge is a thin one.

const Palette := preload("palette.gd")

var value := 0.0
## A change to show before it happens.
var coming := 0

var _pool: String
var _title := ""
var _most := 1.0
var _drawn := NAN


func _init(pool: String = "hp") -> void:
	_pool = pool
	mouse_filter = MOUSE_FILTER_IGNORE
	custom_minimum_size.y = 4 if pool == "ctr" else 16


func _process(delta: float) -> void:
	_drawn = value if is_nan(_drawn) else move_toward(_drawn, value, 2.5 * _most * delta)
	queue_redraw()


func _draw() -> void:
	var colour: Color = {"hp": Palette.HELP, "ctr": Palette.GOLD}.get(_pool, Palette.MAGIC)
	if _pool == "hp" and value < 0.3 * _most:
		colour = Palette.HARM
	draw_style_box(Palette.rounded(Color(Palette.INK, 0.85), 4), Rect2(Vector2.ZERO, size))
	var ahead := _drawn + coming
	_fill(maxf(_drawn, ahead), Palette.GOLD.darkened(0.15) if coming else Color.TRANSPARENT)
	_fill(minf(_drawn, ahead), colour if _pool == "ctr" else colour.darkened(0.42))
	if _pool != "ctr":
		var font := get_theme_default_font()
		draw_string(font, Vector2(5, 12), _title, HORIZONTAL_ALIGNMENT_LEFT, size.x / 2, 11)
		draw_string(
			font,
			Vector2(0, 12),
			"%d/%d" % [value, _most],
			HORIZONTAL_ALIGNMENT_RIGHT,
			size.x - 5,
			11
		)


func show_pool(title: String, pool: Dictionary) -> void:
	_title = title
	value = pool.value
	_most = pool["max"] if pool["max"] else maxf(_most, value)


func _fill(amount: float, colour: Color) -> void:
	if amount > 0:
		var width := size.x * minf(amount / _most, 1.0)
		draw_style_box(Palette.rounded(colour, 4), Rect2(0, 0, width, size.y))
