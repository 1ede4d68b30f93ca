@tool
extends RefCounted
## Colours for Rhai and YAML, from the editor's theme.

const RHAI_WORDS: PackedStringArray = [
	"fn", "let", "const", "private", "this", "true", "false", "in"
]
const RHAI_FLOW: PackedStringArray = [
	"if",
	"else",
	"switch",
	"for",
	"while",
	"loop",
	"do",
	"until",
	"break",
	"continue",
	"return",
	"throw"
]


## Each named group is coloured as the editor's setting of that name.
class Yaml:
	extends SyntaxHighlighter

	var colours := {}
	var _token := RegEx.create_from_string(
		(
			r"(?<comment>(?<!\S)#.*)"
			+ r"|(?<member_variable>[\w.\-]+(?=:(?:\s|$)))"
			+ r"""|(?<string>"(?:\\.|[^"\\])*"|(?<!\w)'[^']*')"""
			+ r"|(?<number>(?<![\w.])-?\d+(?:\.\d+)?\b)"
			+ r"|(?<keyword>\b(?:true|false|null)\b)"
			+ r"|(?<symbol>[\[\]{}:,]|-(?=\s))"
		)
	)

	func _get_line_syntax_highlighting(line: int) -> Dictionary:
		var spans := {0: {"color": colours.text}}
		for token in _token.search_all(get_text_edit().get_line(line)):
			spans[token.get_start()] = {"color": colours[token.names.keys()[0]]}
			spans[token.get_end()] = {"color": colours.text}
		return spans


static func for_file(path: String) -> SyntaxHighlighter:
	match path.get_extension():
		"rhai":
			return _rhai()
		"yaml":
			var yaml := Yaml.new()
			for kind: String in [
				"text", "comment", "member_variable", "string", "number", "keyword", "symbol"
			]:
				yaml.colours[kind] = _colour(kind)
			return yaml
	return null


static func _rhai() -> CodeHighlighter:
	var rhai := CodeHighlighter.new()
	rhai.number_color = _colour("number")
	rhai.symbol_color = _colour("symbol")
	rhai.function_color = _colour("function")
	rhai.member_variable_color = _colour("member_variable")
	for word in RHAI_WORDS:
		rhai.add_keyword_color(word, _colour("keyword"))
	for word in RHAI_FLOW:
		rhai.add_keyword_color(word, _colour("control_flow_keyword"))
	rhai.add_color_region("//", "", _colour("comment"), true)
	rhai.add_color_region("/*", "*/", _colour("comment"))
	for quote: String in ['"', "'", "`"]:
		rhai.add_color_region(quote, quote, _colour("string"))
	return rhai


static func _colour(kind: String) -> Color:
	var settings := EditorInterface.get_editor_settings()
	return settings.get_setting("text_editor/theme/highlighting/%s_color" % kind)
