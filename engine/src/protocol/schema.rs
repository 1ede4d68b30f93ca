//! The protocol's JSON Schema, made from the types that read and write it.

use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value as Json, json};

use super::{
    message::{Request, Response},
    methods::{self, Method},
};

/// What may be left out differs between what is read and what is written, so each has its own generator.
pub struct SchemaBuilder {
    read: SchemaGenerator,
    written: SchemaGenerator,
    methods: Map<String, Json>,
}

impl SchemaBuilder {
    pub fn add<M: Method>(&mut self, name: &str) {
        let parts =
            json!({ "params": M::json_schema(&mut self.read), "result": self.written.subschema_for::<M::Result>() });
        self.methods.insert(name.to_owned(), record(parts));
    }
}

fn record(properties: Json) -> Json {
    let names: Vec<_> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

/// The JSON Schema of a `request`, of a `reply`, and of the `params` and `result` of each of the `methods`.
pub fn schema() -> Json {
    let settings = SchemaSettings::draft07();
    let (read, written) = (settings.clone().for_deserialize().into(), settings.clone().for_serialize().into());
    let mut builder = SchemaBuilder { read, written, methods: Map::new() };
    methods::describe(&mut builder);
    let mut schema = record(json!({
        "request": builder.read.subschema_for::<Request>(),
        "reply": builder.written.subschema_for::<Response<Json>>(),
        "methods": record(builder.methods.into()),
    }));
    // A type that goes both ways is one that the host got from a reply.
    let mut definitions = builder.read.take_definitions(true);
    definitions.extend(builder.written.take_definitions(true));
    definitions.sort_keys();
    schema["$schema"] = json!(settings.meta_schema);
    schema["title"] = "Protocol".into();
    schema["definitions"] = definitions.into();
    schema
}
