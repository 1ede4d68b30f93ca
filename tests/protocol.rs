//! The JSON protocol, as a program in another language meets it.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value as Json, json};
use turnwright::protocol::{MAX_REQUEST_BYTES, Server, schema};

const RULES: &str = "stats: [mhp, atk, spd]
pools: { hp: { max: mhp } }
scheduler: { ctr: { speed: spd, threshold: 1000, turn_cost: 1000, move_cost: 0, action_cost: 0 } }";
const SKILLS: &str = "strike: { scope: one_foe, effects: [{ damage: { formula: a.atk * 2 } }] }";
const UNITS: &str = "hero: { name: Sir Hero, skills: [strike], stats: { mhp: 100, atk: 15, spd: 100 } }
ogre: { skills: [strike], stats: { mhp: 70, atk: 5, spd: 30 } }";
const BURN: &str = "const EFFECT = #{ duration: #{ turns: 2 }, params: #{ amount: 4 } };
fn on_turn_began(unit, turn) { unit.lose(\"hp\", this.amount); }";

/// The hero takes three turns to the ogre's one, and deals 30 a blow.
fn duel() -> Json {
    json!({ "files": {
        "pack.yaml": "id: duel",
        "rules.yaml": RULES,
        "skills.yaml": SKILLS,
        "units.yaml": UNITS,
        "encounters.yaml": "duel: { teams: { heroes: [hero], monsters: [ogre] } }",
        "effects/burn.rhai": BURN,
        "tests/duel.yaml": "
- name: Right
  units: { a: { team: x, like: hero }, b: { team: y, like: ogre } }
  steps: [{ use: { user: a, skill: strike, target: b } }, { expect: { b.hp: 40 } }]
- name: Wrong
  units: { a: { team: x, like: hero }, b: { team: y, like: ogre } }
  steps: [{ expect: { b.hp: 1 } }]",
    }})
}

struct Client(Server);

impl Client {
    /// Holds `rules-1`, and `battle-2` waiting for the hero's first command.
    fn in_duel() -> Self {
        let mut client = Self(Server::new());
        client.call("load", json!({ "packs": [duel()] }));
        client.call("start", json!({ "rules": "rules-1", "host_teams": ["heroes"], "log": "explained" }));
        assert_eq!(client.ask("play", json!({ "inputs": ["advance"] }))["pending"], json!(["hero"]));
        client
    }

    fn send(&mut self, request: &[u8]) -> Json {
        serde_json::from_str(&self.0.handle(request)).unwrap()
    }

    fn reply(&mut self, method: &str, params: Json) -> Json {
        self.send(json!({ "method": method, "params": params }).to_string().as_bytes())
    }

    fn call(&mut self, method: &str, params: Json) -> Json {
        let reply = self.reply(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    /// Calls a method on the duel.
    fn ask(&mut self, method: &str, mut params: Json) -> Json {
        params["battle"] = "battle-2".into();
        self.call(method, params)
    }

    fn ogre_hp(&mut self, battle: &Json) -> Json {
        self.call("view", json!({ "battle": battle }))["units"][1]["pools"]["hp"]["value"].clone()
    }
}

fn strike() -> Json {
    json!({ "unit": "hero", "skill": "strike", "target": "ogre" })
}

fn one_blow() -> Json {
    json!([{ "submit": strike() }, "advance"])
}

#[test]
fn a_command_is_listed_previewed_played_narrated_and_explained() {
    let mut client = Client::in_duel();
    assert_eq!(client.ask("commands", json!({ "unit": "hero" }))[0]["targets"], json!(["ogre"]));
    assert_eq!(client.ask("preview", json!({ "command": strike() }))["changes"][0]["typical"], -30);
    assert_eq!(client.ask("forecast", json!({ "turns": 3 })), json!(["hero", "hero", "ogre"]));
    assert_eq!(client.ask("explain_stat", json!({ "unit": "hero", "stat": "atk" }))["value"], 15.0);
    let names = client.call("names", json!({ "rules": "rules-1", "holders": ["hero#2"] }));
    assert_eq!(names["holders"]["hero#2"], "Sir Hero 2");

    let progress = client.ask("play", json!({ "inputs": one_blow(), "narrate": true }));
    assert_eq!(progress["status"], "needs_command");
    assert_eq!(progress["lines"][1]["text"], "Ogre takes 30 damage (70 -> 40)");
    let explained = client.ask("explain", json!({ "event": progress["events"][1] }));
    assert!(explained.as_str().unwrap().contains("hero.atk 15"), "{explained}");
}

#[test]
fn an_effect_is_forecast_and_applied() {
    let (mut client, burn) = (Client::in_duel(), json!({ "effect": "burn", "holder": "ogre" }));
    assert_eq!(client.ask("forecast_application", json!({ "application": burn }))["damage"], 8);
    assert_eq!(client.ask("play", json!({ "inputs": [{ "apply": burn }] }))["events"][0]["type"], "effect_added");
    let instance = client.ask("view", json!({}))["units"][1]["effects"][0]["instance"].clone();
    assert_eq!(client.ask("forecast_effect", json!({ "instance": instance }))["damage"], 8);
}

#[test]
fn a_refused_input_undoes_those_before_it() {
    let mut client = Client::in_duel();
    let inputs = json!([{ "submit": strike() }, "advance", { "submit": { "unit": "ogre" } }]);
    assert_eq!(client.reply("play", json!({ "battle": "battle-2", "inputs": inputs }))["error"]["kind"], "illegal");
    assert_eq!(client.ogre_hp(&"battle-2".into()), 70.0);
}

#[test]
fn a_refusal_has_a_code() {
    let mut client = Client::in_duel();
    let save = client.ask("save", json!({})).as_str().unwrap().to_owned();
    client.call("load", json!({ "packs": [{ "built_in": "jrpg" }] }));
    let restore = |rules: &str, save: &str| json!({ "rules": rules, "save": save });
    for (method, params, code) in [
        ("view", json!({ "battle": "battle-9" }), "unknown_id"),
        ("play", json!({ "battle": "battle-2", "inputs": [{ "submit": { "unit": "ogre" } }] }), "not_waiting"),
        ("play", json!({ "battle": "battle-2", "inputs": [{ "set_time_scale": -1 }] }), "bad_value"),
        ("restore", restore("rules-1", &save[..99]), "bad_file"),
        ("restore", restore("rules-1", &save.replace(r#""format":1"#, r#""format":99"#)), "newer_format"),
        ("restore", restore("rules-3", &save), "rules_differ"),
        ("simulate", json!({ "rules": "rules-1", "battles": 1_000_001 }), "limit"),
    ] {
        assert_eq!(client.reply(method, params)["error"]["code"], code);
    }
}

#[test]
fn a_battle_is_copied_saved_restored_reloaded_and_released() {
    let mut client = Client::in_duel();
    client.ask("play", json!({ "inputs": one_blow() }));
    let (copy, save) = (client.ask("copy", json!({}))["battle"].clone(), client.ask("save", json!({})));
    let restored = client.call("restore", json!({ "rules": "rules-1", "save": save }))["battle"].clone();
    let weaker =
        client.call("load", json!({ "packs": [duel()], "set": ["skills.strike.effects.0.damage.formula=a.atk"] }));
    client.ask("reload", json!({ "rules": weaker["rules"] }));
    client.call("release", json!({ "handle": "rules-1" }));
    for (battle, hp) in [(copy, 10.0), (restored, 10.0), ("battle-2".into(), 25.0)] {
        client.call("play", json!({ "battle": battle, "inputs": one_blow() }));
        assert_eq!(client.ogre_hp(&battle), hp);
        client.call("release", json!({ "handle": battle }));
        assert_eq!(client.reply("view", json!({ "battle": battle }))["error"]["kind"], "invalid");
    }
}

#[test]
fn a_party_carries_its_wounds_into_the_next_battle() {
    let mut client = Client::in_duel();
    client.ask("play", json!({ "inputs": one_blow() }));
    let party = client.ask("party", json!({ "team": "monsters" }));
    let next = client.call("start", json!({ "rules": "rules-1", "party": party }));
    assert_eq!(client.ogre_hp(&next["battle"]), 40.0);
}

#[test]
fn packs_are_checked_tested_and_simulated() {
    let (mut client, mut broken) = (Client::in_duel(), duel());
    assert_eq!(client.call("check", json!({ "packs": [{ "path": "content/skirmish" }] })), json!([]));
    broken["files"]["skills.yaml"] = SKILLS.replace("scope", "scop").into();
    let problem = &client.call("check", json!({ "packs": [broken] }))[0];
    assert_eq!((&problem["file"], &problem["column"]), (&json!("duel/skills.yaml"), &json!(11)));
    assert_eq!(&client.reply("load", json!({ "packs": [broken] }))["error"]["diagnostics"][0], problem);

    assert_eq!(client.call("scenarios", json!({ "rules": "rules-1" }))[1]["line"], 5);
    let results = client.call("test", json!({ "rules": "rules-1" }));
    assert_eq!((&results[0]["failures"], &results[1]["failures"][0]["line"]), (&json!([]), &json!(7)));

    let found = client.call("simulate", json!({ "rules": "rules-1", "battles": 5 }));
    assert_eq!((&found["wins"]["heroes"], &found["mean_turns"]), (&json!(5), &json!(3.0)));
}

#[test]
fn bins_cover_every_battle_from_the_shortest_to_the_longest() {
    let mut client = Client(Server::new());
    client.call("load", json!({ "packs": [{ "built_in": "skirmish" }] }));
    let found = client.call("simulate", json!({ "rules": "rules-1", "battles": 50, "bins": 4 }));
    let number = |of: &Json, key: &str| of[key].as_u64().unwrap();
    let (min, max, bins) = (number(&found["turns"], "min"), number(&found["turns"], "max"), found["bins"].as_array());
    let width = (max - min + 1).div_ceil(4);
    for (from, bin) in (min..).step_by(width as usize).zip(bins.unwrap()) {
        assert_eq!((number(bin, "min"), number(bin, "max")), (from, from + width - 1));
    }
    assert_eq!(bins.unwrap().iter().map(|bin| number(bin, "battles")).sum::<u64>(), 50);
}

#[test]
fn headings_do_not_depend_on_how_inputs_are_split_into_requests() {
    let headings = |requests: usize, steps: usize| {
        let mut client = Client(Server::new());
        client.call("load", json!({ "packs": [{ "built_in": "tactics" }] }));
        client.call("start", json!({ "rules": "rules-1" }));
        let play = |_| client.ask("play", json!({ "inputs": vec!["step"; steps], "narrate": true }))["lines"].take();
        let lines = (0..requests).map(play).flat_map(|lines| lines.as_array().unwrap().clone());
        lines.filter_map(|line| Some((line["event"].clone(), line.get("heading")?.clone()))).collect::<Vec<_>>()
    };
    assert!(!headings(1, 300).is_empty());
    assert_eq!(headings(1, 300), headings(300, 1));
}

#[test]
fn a_seed_that_a_float_cannot_hold_must_be_a_string() {
    let mut client = Client::in_duel();
    let mut accepts =
        |seed: Json| client.reply("start", json!({ "rules": "rules-1", "seed": seed }))["error"].is_null();
    assert!([json!(7.0), json!((1u64 << 53) - 1), json!(u64::MAX.to_string())].into_iter().all(&mut accepts));
    assert!(![json!(1u64 << 53), json!(-1), json!(0.5), json!("18446744073709551616")].into_iter().any(accepts));
}

#[test]
fn a_bad_message_is_named_and_loses_no_battle() {
    let (mut client, deep) = (Client::in_duel(), ["[", "]"].map(|bracket| bracket.repeat(100_000)).concat());
    let deep_input = r#"{"method":"preview","params":{"command":{"inputs":{"grade":DEEP}}}}"#.replace("DEEP", &deep);
    let cases: [(&[u8], &str); 13] = [
        (b"", "EOF"),
        (b"42", "an object with `method`"),
        (b"{\"method\":\"\xff\"}", "UTF-8"),
        (&vec![b' '; MAX_REQUEST_BYTES + 1], "at most 16 MiB"),
        (&format!(r#"{{"id":{deep}}}"#).into_bytes(), "recursion limit"),
        (deep_input.as_bytes(), "recursion limit"),
        (br#"{"method":"about"} {}"#, "trailing"),
        (br#"{"method":"veiw"}"#, "did you mean `view`"),
        (br#"{"method":"view"}"#, "missing field `battle`"),
        (br#"{"method":"view","params":{"battle":"battle-2","x":1}}"#, "unknown field `x`"),
        (br#"{"method":"view","params":{"battle":"rules-1"}}"#, "not the handle of a battle"),
        (br#"{"method":"play","params":{"battle":"battle-2","inputs":["advance",7]}}"#, "params.inputs[1]"),
        (br#"{"method":"simulate","params":{"rules":"rules-1","battles":1000001}}"#, "from 1 to 1000000"),
    ];
    for (request, cause) in cases {
        let reply = client.send(request);
        assert!(reply["error"]["message"].as_str().is_some_and(|message| message.contains(cause)), "{cause}: {reply}");
    }
    client.ask("play", json!({ "inputs": one_blow() }));
    assert_eq!(client.ogre_hp(&"battle-2".into()), 40.0);
}

#[test]
fn serve_answers_each_line_once() {
    let about = |id: u8| format!(r#"{{"id":{id},"method":"about"}}"#).into_bytes();
    let huge = vec![b'x'; 2 * MAX_REQUEST_BYTES];
    let input = ["\u{feff}".as_bytes(), &about(1), b"\r\n\r\n", &huge, b"\n\xff\n", &about(2)].concat();
    let mut serve = Command::new(env!("CARGO_BIN_EXE_turnwright"));
    let mut child = serve.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(&input).unwrap();
    let output = child.wait_with_output().unwrap();
    let replies = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>().map(Result::unwrap);
    let gist: Json = replies.map(|reply| reply.get("id").unwrap_or(&reply["error"]["kind"]).clone()).collect();
    assert_eq!((gist, output.status.success()), (json!([1, "bad_request", "bad_request", 2]), true));
}

#[test]
fn the_schema_file_is_current() {
    let written: Json = serde_json::from_str(include_str!("../engine/bindings/protocol.schema.json")).unwrap();
    assert!(written == schema(), "run `cargo run serve --schema > engine/bindings/protocol.schema.json`");
}

#[test]
fn whole_numbers_may_be_floats() {
    let mut client = Client::in_duel();
    assert_eq!(client.ask("forecast", json!({ "turns": 3.0 })), json!(["hero", "hero", "ogre"]));
    assert_eq!(client.reply("forecast", json!({ "battle": "battle-2", "turns": 2.5 }))["error"]["kind"], "bad_request");
    let party = json!({ "team": "heroes", "members": [{ "unit": "hero", "stats": { "mhp": 1400.0 } }] });
    let battle = client.call("start", json!({ "rules": "rules-1", "seed": 7.0, "party": party }))["battle"].clone();
    assert_eq!(client.call("view", json!({ "battle": battle }))["units"][0]["stats"]["mhp"], 1400);
}

/// The events of a replay, and the last reply.
fn watch(client: &mut Client, rules: &Json, replay: &Json) -> (Vec<Json>, Json) {
    let battle = client.call("open_replay", json!({ "rules": rules, "replay": replay }))["battle"].clone();
    assert_eq!(client.reply("play", json!({ "battle": battle, "inputs": one_blow() }))["error"]["code"], "playback");
    let mut events = Vec::new();
    loop {
        let progress = client.call("play", json!({ "battle": battle, "inputs": ["advance"] }));
        events.extend(progress["events"].as_array().unwrap().clone());
        assert_eq!(progress["pending"], json!([]));
        if progress["status"] == "over" {
            return (events, progress);
        }
    }
}

#[test]
fn a_recorded_battle_replays_without_its_refused_inputs() {
    let mut client = Client::in_duel();
    assert_eq!(client.reply("replay", json!({ "battle": "battle-2" }))["error"]["code"], "not_recorded");
    let start = json!({ "rules": "rules-1", "host_teams": ["heroes"], "record": true });
    let (battle, mut events) = (client.call("start", start)["battle"].clone(), Vec::new());
    for inputs in [json!(["advance"]), one_blow(), one_blow(), one_blow()] {
        let refused = json!(["advance", { "submit": strike() }, "advance", { "submit": { "unit": "nobody" } }]);
        assert_eq!(client.reply("play", json!({ "battle": battle, "inputs": refused }))["error"]["code"], "unknown_id");
        events.extend(
            client.call("play", json!({ "battle": battle, "inputs": inputs }))["events"].as_array().unwrap().clone(),
        );
    }
    let replay = client.call("replay", json!({ "battle": battle }));
    let (replayed, end) = watch(&mut client, &"rules-1".into(), &replay);
    assert_eq!((replayed, &end["outcome"], end.get("divergence")), (events, &json!({ "victory": "heroes" }), None));

    let patched = client.call("load", json!({ "packs": [duel()], "set": ["units.hero.stats.atk=16"] }));
    let (_, end) = watch(&mut client, &patched["rules"], &replay);
    assert_eq!(end["divergence"]["message"], "the content differs, and the battle first diverges on turn 1");
}

#[test]
fn a_starter_pack_loads_and_names_its_things() {
    let mut client = Client(Server::new());
    let files = client.call("starter", json!({ "name": "mine", "scheduler": "rounds" }));
    let rules = client.call("load", json!({ "packs": [{ "files": files }] }))["rules"].clone();
    let summary = client.call("summary", json!({ "rules": rules }));
    assert_eq!([&summary["scheduler"], &summary["default_encounter"]], ["rounds", "duel"]);
    assert_eq!(client.call("name_of", json!({ "rules": rules, "kind": "pool", "id": "hp" })), "HP");
    assert_eq!(client.call("name_of_option", json!({ "rules": rules, "option": "slime" })), "Slime");
    assert_eq!(
        client.call("duration", json!({ "rules": rules, "span": { "amount": 3, "clock": "turns" } })),
        "3 turns"
    );
}

#[test]
fn the_manual_lists_every_method_and_its_conversation_is_true() {
    let (page, mut server) = (include_str!("../docs/protocol.md"), Server::new());
    for method in schema()["properties"]["methods"]["properties"].as_object().unwrap().keys() {
        assert!(page.contains(&format!("| `{method}` |")), "{method}");
    }
    let lines: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("-> ").or(line.strip_prefix("<- "))).collect();
    assert!(!lines.is_empty());
    for exchange in lines.chunks(2) {
        let reply = server.handle(exchange[0].as_bytes());
        let rest = exchange[1].split("...").try_fold(reply.as_str(), |rest, part| Some(rest.split_once(part)?.1));
        assert!(rest.is_some(), "the page shows {}\nfor {reply}", exchange[1]);
    }
}
