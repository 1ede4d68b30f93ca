//! Writes the classes' methods and signals, with their help, from the protocol's schema.
//!
//! | In the protocol | In Godot |
//! |---|---|
//! | A method that takes `battle` | A method of `TurnwrightBattle` |
//! | One that takes `rules` and gives a battle | One that begins the node's battle; its properties are the optional params |
//! | Any other that takes `rules` | A method of `TurnwrightRules` |
//! | One that takes no handle | A static method of `TurnwrightRules` |
//! | An input | A method of `TurnwrightBattle` |
//! | A kind of event | A signal of `TurnwrightBattle` |

mod schema;

use std::{env, fs, path::Path};

use schema::{Field, Kind, Schema, description, fields, list};
use serde_json::Value as Json;

const SCHEMA: &str = "../protocol.schema.json";
/// The classes load rules, keep handles and move the battle on by themselves.
const BUILT_IN: [&str; 10] =
    ["load", "check", "play", "copy", "reload", "release", "advance", "advance_by", "catch_up", "step"];

fn help(paragraphs: impl IntoIterator<Item = String>) -> String {
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect();
    format!("#[doc = {:?}]\n", paragraphs.join("\n\n"))
}

fn titled(title: &str, paragraphs: Vec<String>) -> Vec<String> {
    paragraphs.first().map(|_| format!("**{title}**")).into_iter().chain(paragraphs).collect()
}

/// A method's arguments.
#[derive(Default)]
struct Arguments {
    declared: String,
    /// As the items of a list of `Argument`.
    passed: String,
    help: Vec<String>,
}

impl Arguments {
    fn new<'a>(schema: Schema<'a>, mut fields: Vec<Field<'a>>) -> Self {
        fields.sort_by_key(|field| !field.is_required);
        let mut arguments = Self::default();
        for field in &fields {
            let (name, kind) = (field.name, schema.kind(field.shape));
            // Godot has no argument that is left out, so a value that the protocol has no use for stands for none.
            let (rust, none) = match kind {
                Kind::Bool => ("bool", Some("false")),
                Kind::Int => ("i64", Some("-1")),
                Kind::Text => ("GString", Some("\"\"")),
                Kind::Texts => ("PackedStringArray", Some("&PackedStringArray::new()")),
                Kind::Float => ("f64", None),
                Kind::Array => ("AnyArray", None),
                Kind::Dictionary if !field.is_required && field.shape.get("additionalProperties").is_some() => {
                    arguments.add_pairs(schema, field);
                    continue;
                }
                Kind::Dictionary => ("AnyDictionary", None),
                Kind::Any => ("Variant", None),
            };
            let (default, value) = if field.is_required {
                (String::new(), format!("Some({name}.to_variant())"))
            } else {
                let none = none.unwrap_or_else(|| panic!("Godot can have no default for the optional `{name}`"));
                (format!("#[opt(default = {none})] "), format!("unless(&{name}, &({none}).to_variant())"))
            };
            arguments.declared += &format!("{default}{name}: {rust}, ");
            arguments.passed += &format!("({name:?}, {value}), ");
            arguments.help.push(schema.paragraph(field));
            arguments.help.extend(titled(&format!("The keys of `{name}`:"), schema.keys(field.shape)));
        }
        arguments
    }

    /// An optional map of text. A dictionary cannot be a default, and a list of `key=value` can.
    fn add_pairs<'a>(&mut self, schema: Schema<'a>, field: &Field<'a>) {
        let name = field.name;
        self.declared += &format!("#[opt(default = &PackedStringArray::new())] {name}: PackedStringArray, ");
        self.passed += &format!("({name:?}, Some(crate::arguments::pairs(&{name}))), ");
        self.help.push(schema.paragraph(field) + " Each is written `key=value`.");
    }
}

/// The code for `TurnwrightRules` and for `TurnwrightBattle`.
fn methods(schema: Schema) -> (String, String) {
    let (mut of_rules, mut of_battle) = (String::new(), String::new());
    for (name, params, result) in schema.methods().filter(|(name, ..)| !BUILT_IN.contains(name)) {
        let (handles, own): (Vec<_>, Vec<_>) =
            fields(params).into_iter().partition(|field| ["rules", "battle"].contains(&field.name));
        if result["$ref"] == "#/definitions/Started" {
            let (required, settings): (Vec<_>, Vec<_>) = own.into_iter().partition(|field| field.is_required);
            let settings: Vec<_> = settings.iter().map(|field| field.name).collect();
            let Arguments { declared, passed, help: each } = Arguments::new(schema, required);
            let summary = description(params).replace(" Nothing happens until `play` advances.", "");
            let closing = "It takes the place of any battle under way, and goes on from the next frame. Returns whether it began.";
            of_battle += &help([summary, closing.to_owned()].into_iter().chain(each));
            of_battle += &format!(
                "#[func] fn {name}(&mut self, {declared}) -> bool {{ self.open({name:?}, &[{passed}], &{settings:?}) }}\n"
            );
            continue;
        }
        let Arguments { declared, passed, help: each } = Arguments::new(schema, own);
        let returned = match schema.kind(result) {
            Kind::Text => "GString",
            Kind::Array | Kind::Texts => "VarArray",
            Kind::Dictionary => "VarDictionary",
            _ => "Variant",
        };
        let (code, receiver, asks) = match handles.first() {
            None => (&mut of_rules, "", "Self::ask_engine"),
            Some(handle) if handle.name == "rules" => (&mut of_rules, "&mut self, ", "self.ask"),
            Some(_) => (&mut of_battle, "&mut self, ", "self.ask"),
        };
        *code += &help([description(params)].into_iter().chain(each).chain(titled("It gives:", schema.keys(result))));
        *code +=
            &format!("#[func] fn {name}({receiver}{declared}) -> {returned} {{ {asks}({name:?}, &[{passed}]) }}\n");
    }
    (of_rules, of_battle)
}

fn inputs(schema: Schema) -> String {
    let mut code = String::new();
    for input in list(&schema.definition("Input")["oneOf"]) {
        let payload = fields(input).pop();
        let name = payload.as_ref().map_or_else(|| input["const"].as_str().unwrap_or_default(), |field| field.name);
        if BUILT_IN.contains(&name) {
            continue;
        }
        let (form, own) = match payload {
            None => ("Bare", Vec::new()),
            Some(field) if field.shape["properties"].is_object() => ("Named", fields(field.shape)),
            Some(field) => ("Single", vec![Field { name: "value", ..field }]),
        };
        let Arguments { declared, passed, help: each } = Arguments::new(schema, own);
        code += &help([description(input) + " Returns whether it was accepted."].into_iter().chain(each));
        code += &format!(
            "#[func] fn {name}(&mut self, {declared}) -> bool {{ self.give({name:?}, Payload::{form}, &[{passed}]) }}\n"
        );
    }
    code
}

fn signals(schema: Schema) -> String {
    let event = schema.definition("Event");
    let signal = |kind: &Json| {
        let own = fields(kind).into_iter().filter(|field| field.name != "type");
        let keys = own.map(|field| schema.paragraph(&field)).collect();
        let common = "Every event also has the keys that `event_happened` lists.".to_owned();
        let name = kind["properties"]["type"]["const"].as_str().unwrap_or_default();
        help([description(kind)].into_iter().chain(titled("The keys of `event`:", keys)).chain([common]))
            + &format!("#[signal] fn {name}(event: VarDictionary);\n")
    };
    let summary = "Any event, just before the signal that its `type` names.".to_owned();
    help([summary].into_iter().chain(titled("The keys of every event:", schema.keys(event))))
        + "#[signal] fn event_happened(event: VarDictionary);\n"
        + &list(&event["oneOf"]).iter().map(signal).collect::<String>()
}

/// A macro that makes the class's one `#[godot_api]` block, of the generated items and those given to it.
fn write(class: &str, items: &str) {
    let block = format!("#[godot_api] impl {class} {{ $($own)* {items} }}");
    let path = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join(format!("{class}.rs"));
    fs::write(path, format!("macro_rules! with_protocol {{ ($($own:tt)*) => {{ {block} }} }}"))
        .expect("a writable folder");
}

fn main() {
    println!("cargo::rerun-if-changed={SCHEMA}");
    let schema: Json = serde_json::from_slice(&fs::read(SCHEMA).expect("the schema")).expect("the schema is JSON");
    let schema = Schema(&schema);
    let (of_rules, of_battle) = methods(schema);
    write("TurnwrightRules", &of_rules);
    write("TurnwrightBattle", &(of_battle + &inputs(schema) + &signals(schema)));
}
