//! Reading the protocol's schema: what Godot type a value has, and what its help says.

use serde_json::Value as Json;

/// The whole of `protocol.schema.json`.
#[derive(Clone, Copy)]
pub struct Schema<'a>(pub &'a Json);

/// What a value is in Godot.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    Text,
    Texts,
    Array,
    Dictionary,
    Any,
}

/// One property of an object.
pub struct Field<'a> {
    pub name: &'a str,
    pub shape: &'a Json,
    pub is_required: bool,
}

pub fn fields(object: &Json) -> Vec<Field<'_>> {
    let is_required = |name: &str| list(&object["required"]).iter().any(|required| required == name);
    let properties = object["properties"].as_object().into_iter().flatten();
    properties.map(|(name, shape)| Field { name, shape, is_required: is_required(name) }).collect()
}

pub fn list(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// On one line, and without rustdoc's links.
pub fn description(shape: &Json) -> String {
    shape["description"].as_str().unwrap_or_default().replace('\n', " ").replace("[`", "`").replace("`]", "`")
}

impl<'a> Schema<'a> {
    pub fn definition(self, name: &str) -> &'a Json {
        &self.0["definitions"][name]
    }

    /// Each method's name, params and result.
    pub fn methods(self) -> impl Iterator<Item = (&'a str, &'a Json, &'a Json)> {
        let methods = fields(&self.0["properties"]["methods"]).into_iter();
        methods
            .map(|method| (method.name, &method.shape["properties"]["params"], &method.shape["properties"]["result"]))
    }

    /// The shape that a reference leads to; for one with alternatives, the first.
    fn resolve(self, shape: &'a Json) -> &'a Json {
        match (shape["$ref"].as_str(), list(&shape["anyOf"]).first().or(list(&shape["allOf"]).first())) {
            (Some(path), _) => self.resolve(self.definition(path.trim_start_matches("#/definitions/"))),
            (None, Some(first)) => self.resolve(first),
            (None, None) => shape,
        }
    }

    pub fn kind(self, shape: &'a Json) -> Kind {
        let shape = self.resolve(shape);
        match list(&shape["type"]).first().unwrap_or(&shape["type"]).as_str() {
            Some("boolean") => Kind::Bool,
            Some("integer") => Kind::Int,
            Some("number") => Kind::Float,
            Some("string") => Kind::Text,
            Some("array") if self.kind(&shape["items"]) == Kind::Text => Kind::Texts,
            Some("array") => Kind::Array,
            Some("object") => Kind::Dictionary,
            _ if shape["oneOf"].as_array().is_some_and(|all| all.iter().all(|one| one["type"] == "string")) => {
                Kind::Text
            }
            _ => Kind::Any,
        }
    }

    /// A paragraph for each key of a dictionary, or of the dictionaries in an array.
    pub fn keys(self, shape: &'a Json) -> Vec<String> {
        let shape = self.resolve(shape);
        let object = if shape["type"] == "array" { self.resolve(&shape["items"]) } else { shape };
        fields(object).iter().map(|field| self.paragraph(field)).collect()
    }

    pub fn paragraph(self, field: &Field<'a>) -> String {
        let shape = self.resolve(field.shape);
        let constants = list(&shape["oneOf"]).iter().map(|one| &one["const"]).chain(list(&shape["enum"]));
        let choices: Vec<_> = constants.filter(|word| word.is_string()).map(|word| format!("`{word}`")).collect();
        let is_choice = !choices.is_empty() && self.kind(field.shape) == Kind::Text;
        let choices = if is_choice { format!(" One of {}.", choices.join(", ")) } else { String::new() };
        let own = description(field.shape);
        let optional = if field.is_required { "" } else { " (optional)" };
        let text = if own.is_empty() { description(shape) } else { own } + &choices;
        format!("`{}`{optional}{}{text}", field.name, if text.is_empty() { "" } else { ": " })
    }
}
