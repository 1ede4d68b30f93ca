use std::sync::Arc;

use super::{Node, parse};
use crate::{
    diagnostic::{Diagnostic, SourceFile},
    spec::{IdOr, NumberOrText, RulesSpec, SkillSpec, StepSpec, UnitSpec},
};

fn file(text: &str) -> Arc<SourceFile> {
    SourceFile::decode("test", "test.yaml", text.as_bytes()).0
}

fn node(text: &str) -> Node {
    parse(&file(text)).unwrap()
}

/// Each error as `code line:column text`, in the order of the file.
fn places(errors: &[Diagnostic]) -> Vec<String> {
    let mut spans: Vec<_> = errors.iter().map(|error| (error.code(), error.span().unwrap())).collect();
    spans.sort_by_key(|(_, span)| span.range.start);
    spans.iter().map(|(code, span)| format!("{code} {}:{} {}", span.line(), span.column(), span.text())).collect()
}

fn refusal(text: &str) -> Vec<String> {
    places(&parse(&file(text)).unwrap_err())
}

fn skill_errors(text: &str) -> Vec<Diagnostic> {
    node(text).read::<SkillSpec>().unwrap_err()
}

#[test]
fn what_serde_yaml_lets_through_is_refused_at_its_line() {
    assert_eq!(
        refusal("a: 1\na: 2\nb: &b { x: .nan }\nc:\n  <<: {}\n  y: -.inf\n"),
        ["duplicate-key 2:1 a", "not-finite 3:12 .nan", "merge-key 5:3 <<", "not-finite 6:6 -.inf"]
    );
    assert_eq!(refusal("a: 1\n---\nb: 2\n"), ["yaml-syntax 2:1 -"]);
    assert_eq!(refusal("é: 1\nwhen: !a.asleep\n"), ["yaml-tag 2:7 !"]);
    assert_eq!(refusal("a:\n\tb: 1\n"), ["yaml-syntax 2:1 \t"]);
    assert_eq!(refusal("a: 1\nb: \u{1b}\n"), ["yaml-syntax 2:4 \u{1b}"]);
}

#[test]
fn a_formula_cut_at_its_comma_is_one_error_that_shows_the_fix() {
    let errors = parse(&file("damage: { formula: clamp(a.atk, 1, 1), variance: 0.2 }")).unwrap_err();
    assert_eq!(places(&errors), ["unquoted-formula 1:20 clamp(a.atk"]);
    assert_eq!(errors[0].help_text(), Some("quote the formula: \"clamp(a.atk, 1, 1)\""));
}

#[test]
fn floods_of_aliases_brackets_and_entries_are_refused() {
    let code = |text: String| parse(&file(&text)).unwrap_err()[0].code();
    let levels = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10)));
    assert_eq!(code(format!("a0: &a0 x\n{}", levels.collect::<String>())), "too-large");
    assert_eq!(code(format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(10_000))), "too-large");
    assert_eq!(code(format!("[{}]", "1,".repeat(1_600_000))), "too-large");
    assert_eq!(code("a: &a [*a]".to_owned()), "too-deep");
    for opening in ["[", "{a: ", "- ", "[\"]\", ", "[']', ", "[ #]\n", "[&a \"]\", ", "[a:\"b, [\"]\", ", "[!<]> a, "] {
        assert_eq!(code(opening.repeat(50_000)), "too-deep", "{opening}");
    }
}

#[test]
fn brackets_and_quotes_in_ordinary_text_are_not_nesting() {
    for entry in [
        r#" { name: Ogre's Club, when: "a.has(\"x\")", tags: ['a', "b:", ''] } # it's [1]"#,
        r#" { run: "if a.hp < 9 { b.apply(\"x\", #{ turns: 2 }); }" }"#,
        r#"
  run: "if a.hp < 9 { b.apply(\"x\"); }"
  name: "A [""#,
        r#"
  run: |
    if a.hp < 9 { b.apply("x!", #{ turns: 2 }); a.cue("hp: "); }
  formula: "1" # :-["#,
    ] {
        assert_eq!(node(&(0..500).map(|n| format!("s{n}:{entry}\n")).collect::<String>()).keys().count(), 500);
    }
}

#[test]
fn every_value_and_key_knows_its_place() {
    let root = node("é: &n 1.50\nlist:\n  - two words\n  - { k: \"q\\n\" }\nagain: *n\n");
    let place = |span: crate::Span| (span.line(), span.column(), span.text().to_owned());
    assert_eq!(place(root.key_span("list")), (2, 1, "list".into()));
    assert_eq!(place(root.key("list").index(0).span()), (3, 5, "two words".into()));
    assert_eq!(place(root.key("list").index(1).key("k").span()), (4, 10, "\"q\\n\"".into()));
    assert_eq!(place(root.key_span("again")), (5, 1, "again".into()));
    assert_eq!(root.key("again").span().line(), 1);
}

#[test]
fn places_hold_after_aliases_empty_brackets_and_loose_indentation() {
    let root = node("a: &a { é: [1, 2] }\r\nb: *a\r\nc:\r\n  d: [\r\n  [], {},\r\n  ]#note\r\ne: {}\r\nf: last");
    let place = |node: &Node| (node.span().line(), node.span().column());
    assert_eq!(place(root.key("b").key("é").index(1)), (1, 16));
    assert_eq!(place(root.key("c").key("d").index(1)), (5, 7));
    assert_eq!(place(root.key("e")), (7, 1));
    assert_eq!(place(root.key("f")), (8, 4));
}

#[test]
fn places_hold_after_tags_and_anchors_that_are_given_twice() {
    for first in [
        "[a,!!str, c]",
        "[!<tag:yaml.org,2002:str>, c!<,!!str, { !e:, f }]",
        "wow!:, [x>, y]",
        "[&a [&a x], *a]",
        "[&a x, &a [y, y], *a]",
    ] {
        let span = node(&format!("a: {first}\nb: ['so!', here]\nc: |\n  no final newline")).key("b").index(1).span();
        assert_eq!((span.line(), span.column(), span.text()), (2, 12, "here"), "{first}");
    }
}

#[test]
fn a_place_inside_a_string_is_found_in_every_style() {
    for (text, line, column) in [
        ("f: a.atk + oops", 1, 9),
        ("f: a.atk +\n   oops", 1, 9),
        ("f: \"a.has(\\\"é\\u00e9\\\") + oops\"", 1, 15),
        ("f: 'it''s + oops'", 1, 8),
        ("f: \"a;\\n  oops\"", 2, 3),
        ("f: |  # note\n  let x = 1;\n\n    oops + 1\n", 3, 3),
        ("f: >-\n  a +\n  oops\n", 1, 5),
    ] {
        assert_eq!(node(text).key("f").span_in(line, column).text(), "oops", "{text}");
    }
}

#[test]
fn independent_errors_are_all_reported_and_cause_no_others() {
    let errors = skill_errors(
        "scope: one_fo\nhits: true\nnmae: X\neffects:\n  - damage: { formla: 1, variance: true }\n  - damge: { formula: 2 }\n  \
         - apply: { efect: burn, turn: 2 }\n  - heal: { amount: 3 }\n  - heal: {}\n  - heal: { formula: [1] }\n",
    );
    assert_eq!(
        places(&errors),
        [
            "unknown-choice 1:8 one_fo",
            "wrong-type 2:7 true",
            "unknown-key 3:1 nmae",
            "unknown-key 5:15 formla",
            "wrong-type 5:36 true",
            "unknown-key 6:5 damge",
            "unknown-key 7:14 efect",
            "unknown-key 7:27 turn",
            "unknown-key 8:13 amount",
            "missing-key 9:5 heal",
            "wrong-type 10:13 formula",
        ]
    );
    assert!(errors.iter().any(|error| error.help_text() == Some("did you mean `damage`?")));
}

#[test]
fn a_lossy_read_keeps_list_positions() {
    let (root, mut errors) = (node("hitz: 2\neffects: [{ run: a }, { nonsense: 1 }, { run: b }]"), Vec::new());
    let skill: SkillSpec = root.read_lossy(&mut errors).unwrap();
    assert_eq!((skill.hits, errors.len()), (Some(NumberOrText::Number(2.0)), 2));
    assert!(matches!(&skill.effects[..], [StepSpec::Run(IdOr::Id(code))] if code == "a"));
}

#[test]
fn a_key_indented_too_little_is_named() {
    let errors = skill_errors("effects:\n  - damage: { formula: 1 }\n    variance: 0.2\n");
    assert_eq!(places(&errors), ["extra-key 3:5 variance"]);
}

#[test]
fn a_choice_without_its_settings_says_what_is_missing() {
    let errors = node("scheduler: ctr").read::<RulesSpec>().unwrap_err();
    assert_eq!(errors.iter().map(Diagnostic::message).collect::<Vec<_>>(), ["`speed` is missing"]);
}

#[test]
fn nothing_reads_as_empty() {
    assert!(node("").read::<UnitSpec>().is_ok());
    assert!(node("stats:\nskills:\nai:\n").read::<UnitSpec>().unwrap().skills.is_empty());
}

#[test]
fn like_merges_maps_and_replaces_the_rest() {
    let child = node("{ stats: { atk: 2, spd: 3 }, skills: [c] }");
    let merged = child.inherit(&node("{ stats: { mhp: 9, atk: 1 }, skills: [a, b], name: T }"));
    assert_eq!(merged.to_string(), "{stats: {mhp: 9, atk: 2, spd: 3}, skills: [c], name: T}");
}

#[test]
fn a_huge_line_with_control_characters_renders_small_and_inert() {
    let file = file(&format!("{}\u{1b}[2Jbad\u{7}{}", "é".repeat(50_000), "x ".repeat(50_000)));
    let span = crate::Span::at(&file, 1, 50_005);
    let text = Diagnostic::error("test", "found \u{1b}[31m").at(span).render(false);
    assert!(text.contains("test.yaml:1:50005") && text.contains("bad"), "{text}");
    assert!(text.len() < 2000 && !text.contains(['\u{1b}', '\u{7}']), "{text}");
}

#[test]
fn an_alias_is_its_latest_anchor_or_is_refused() {
    assert_eq!(node("[&a x, &a y, *a]").items().last().and_then(Node::as_str), Some("y"));
    assert!(refusal("[&a x, &a y, &b z, *a]")[0].starts_with("duplicate-anchor 1:20"));
}
