//! Methods about packs: finding, loading and checking them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Failure, handles::Handles, methods::Method};
use crate::{Diagnostic, PackInfo, Packs, Rules, SchedulerKind, rules::unknown, starter_pack};

/// Raised when a message that used to work no longer means the same.
const PROTOCOL_VERSION: u32 = 1;

/// Says what the engine is, and which packs it carries.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct About {}

/// What the engine is.
#[derive(Serialize, JsonSchema)]
pub struct EngineInfo {
    /// The engine's version.
    version: &'static str,
    /// The protocol's version.
    protocol: u32,
    /// The ids of the built-in packs.
    built_in: Vec<String>,
}

impl Method for About {
    type Result = EngineInfo;

    fn run(self, _: &mut Handles) -> Result<EngineInfo, Failure> {
        Ok(EngineInfo { version: env!("CARGO_PKG_VERSION"), protocol: PROTOCOL_VERSION, built_in: Packs::built_in() })
    }
}

/// Gives a built-in pack's files, as text by path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Files {
    /// The pack's id.
    pack: String,
}

impl Method for Files {
    type Result = IndexMap<String, String>;

    fn run(self, _: &mut Handles) -> Result<Self::Result, Failure> {
        let missing = || unknown("built-in pack", &self.pack, Packs::built_in().iter().map(String::as_str));
        let files = Packs::built_in_files(&self.pack).ok_or_else(|| Failure::invalid(*missing().0))?;
        Ok(files.into_iter().map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into_owned())).collect())
    }
}

/// Gives the files of a new pack that checks, runs and passes its test, as text by path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Starter {
    /// What its id is made from.
    name: String,
    /// Default: `ctr`.
    scheduler: Option<SchedulerKind>,
}

impl Method for Starter {
    type Result = IndexMap<String, String>;

    fn run(self, _: &mut Handles) -> Result<Self::Result, Failure> {
        let files = starter_pack(&self.name, self.scheduler.unwrap_or_default());
        let rules =
            Packs::new().add_files(files.iter().map(|(path, text)| (path.clone(), text.clone().into()))).load()?;
        Ok(files.into_iter().chain(rules.editor_files()).collect())
    }
}

/// Where a pack comes from.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PackSource {
    /// A folder. There are none in WebAssembly.
    Path(String),
    /// The id of a built-in pack.
    BuiltIn(String),
    /// Text by path within the pack, such as `pack.yaml` and `effects/burn.rhai`.
    Files(IndexMap<String, String>),
}

/// Reads, layers and checks packs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Load {
    /// Later packs layer over earlier ones.
    packs: Vec<PackSource>,
    /// CSV sheets to lay over them, as text by name.
    #[serde(default)]
    sheets: IndexMap<String, String>,
    /// Single values to change, such as `effects.haste.params.rate=3`.
    #[serde(default)]
    set: Vec<String>,
    /// The language of names, descriptions and sentences, such as `ja`. Default: the packs' own.
    language: Option<String>,
}

impl Load {
    fn into_packs(self) -> Packs {
        let packs = self.packs.into_iter().fold(Packs::new(), |packs, source| match source {
            PackSource::Path(path) => packs.add(path),
            PackSource::BuiltIn(id) => packs.add_built_in(&id),
            PackSource::Files(files) => packs.add_files(files.into_iter().map(|(path, text)| (path, text.into()))),
        });
        let packs = self.sheets.into_iter().fold(packs, |packs, (name, text)| packs.sheet(name, text));
        let packs = self.language.into_iter().fold(packs, Packs::language);
        self.set.into_iter().fold(packs, Packs::set)
    }
}

/// Rules that are ready to play.
#[derive(Serialize, JsonSchema)]
pub struct Loaded {
    /// Their handle.
    rules: String,
    #[serde(flatten)]
    summary: RulesSummary,
}

/// What a set of rules holds.
#[derive(Serialize, JsonSchema)]
pub struct RulesSummary {
    /// The packs, in load order.
    packs: Vec<PackInfo>,
    /// The languages that the packs are translated into.
    languages: Vec<String>,
    scheduler: SchedulerKind,
    /// The one that is played if none is named.
    default_encounter: Option<String>,
    /// Each encounter's teams.
    encounters: IndexMap<String, Vec<String>>,
    /// What the checks found that does not stop a battle.
    warnings: Vec<Diagnostic>,
}

impl Method for Load {
    type Result = Loaded;

    fn run(self, handles: &mut Handles) -> Result<Loaded, Failure> {
        let rules = self.into_packs().load()?;
        Ok(Loaded { summary: RulesSummary::of(&rules), rules: handles.keep_rules(rules) })
    }
}

impl RulesSummary {
    fn of(rules: &Rules) -> Self {
        let teams = |id: &str| (id.to_owned(), rules.teams(Some(id)).into_iter().map(str::to_owned).collect());
        Self {
            packs: rules.packs().to_vec(),
            scheduler: rules.scheduler(),
            default_encounter: rules.0.encounter(None).ok().map(|id| rules.0.text(rules.0.encounters[id].id)),
            encounters: rules.encounters().into_iter().map(teams).collect(),
            languages: rules.languages().into_iter().map(str::to_owned).collect(),
            warnings: rules.warnings().to_vec(),
        }
    }
}

/// Says which packs, languages and encounters the rules have.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    /// The rules' handle.
    rules: String,
}

impl Method for Summary {
    type Result = RulesSummary;

    fn run(self, handles: &mut Handles) -> Result<RulesSummary, Failure> {
        handles.rules(&self.rules).map(RulesSummary::of)
    }
}

/// Lists every error and warning in packs and their scenarios. It takes the params of `load`.
#[derive(Deserialize, JsonSchema)]
pub struct Check(Load);

impl Method for Check {
    type Result = Vec<Diagnostic>;

    fn run(self, _: &mut Handles) -> Result<Self::Result, Failure> {
        Ok(self.0.into_packs().check())
    }
}
