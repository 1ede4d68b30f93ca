//! A JSON Schema for each kind of YAML file.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value as Json;

use crate::{
    pack::{Manifest, PatchSpec},
    scenario::spec::ScenarioSpec,
    spec::{ElementsSpec, EncounterSpec, ItemSpec, Map, RulesSpec, SkillSpec, UnitSpec},
};

/// Draft 7 is the latest that editors' YAML support fully reads.
pub(super) fn schema<T: JsonSchema>() -> Json {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().into()
}

/// The JSON Schema of each kind of YAML file, by the file's stem; `tests` is for the files in that folder.
pub fn schemas() -> Vec<(&'static str, Json)> {
    // A file, or an entry, may be empty.
    type Entries<T> = Option<Map<Option<T>>>;
    let mut schemas = vec![
        ("pack", schema::<Manifest>()),
        ("rules", schema::<Option<RulesSpec>>()),
        ("elements", schema::<Option<ElementsSpec>>()),
        ("skills", schema::<Entries<SkillSpec>>()),
        ("items", schema::<Entries<ItemSpec>>()),
        ("units", schema::<Entries<UnitSpec>>()),
        ("encounters", schema::<Entries<EncounterSpec>>()),
        ("patch", schema::<Option<PatchSpec>>()),
        ("tests", schema::<Vec<ScenarioSpec>>()),
    ];
    schemas.iter_mut().for_each(|(kind, schema)| schema["title"] = format!("Turnwright {kind}").into());
    schemas
}
