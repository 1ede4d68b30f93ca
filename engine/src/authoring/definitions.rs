//! A `.d.rhai` file, from which an editor completes and documents what scripts can call.

use crate::{
    battle::api,
    hook::EventKind,
    rules::{Rules, StatKind, title},
    script::NUMBER_FUNCTIONS,
    types::Type,
};

fn type_name(kind: Type) -> String {
    match kind {
        Type::Nothing => "()",
        Type::Bool => "bool",
        Type::Number => "float",
        Type::List(_) => "Array",
        Type::Map | Type::Fields(_) | Type::NumbersBy(_) | Type::Options(_) => "Map",
        Type::Unit => "Unit",
        Type::Team => "Team",
        Type::Position => "Position",
        Type::Field => "Battle",
        Type::Effect => "Effect",
        Type::KeptAction => return type_name(Type::Event(EventKind::Action)),
        Type::Event(event) => return title(event.name()) + "Event",
        Type::Either([kind, Type::Nothing]) => return type_name(*kind),
        Type::Any | Type::Holder | Type::Either(_) => "?",
        Type::Text | Type::Id(_) | Type::Quantity | Type::NewTag | Type::StateName | Type::OneOf(_) => "String",
    }
    .to_owned()
}

fn property(doc: &str, on: Type, name: &str, kind: Type, is_writable: bool) -> String {
    let (on, kind) = (type_name(on), type_name(kind));
    let setter = if is_writable { format!("fn set {name}(_: {on}, value: {kind});\n") } else { String::new() };
    format!("/// {doc}\nfn get {name}(_: {on}) -> {kind};\n{setter}")
}

fn declarations(member: &api::Member) -> Vec<String> {
    let receivers = member.on.iter().filter(|&&on| on != Type::KeptAction).flat_map(|on| match on {
        Type::Holder => &[Type::Unit, Type::Position, Type::Team, Type::Field],
        on => std::slice::from_ref(on),
    });
    let (doc, name, returns) = (member.doc, member.name, member.returns);
    let Some(parameters) = member.parameters else {
        return receivers.map(|&on| property(doc, on, name, returns, member.write.is_some())).collect();
    };
    let function = |on: Option<&Type>, arity: usize| {
        let own =
            parameters[..arity].iter().map(|parameter| format!("{}: {}", parameter.name, type_name(parameter.kind)));
        let all: Vec<_> = on.map(|&on| format!("_: {}", type_name(on))).into_iter().chain(own).collect();
        format!("/// {doc}\nfn {name}({}) -> {};\n", all.join(", "), type_name(returns))
    };
    let receivers = receivers.map(Some).chain(member.on.is_empty().then_some(None));
    receivers.flat_map(|on| member.arities().map(move |arity| function(on, arity))).collect()
}

impl Rules {
    /// Rhai definitions (`.d.rhai`) of everything that scripts can use, with these rules' stats and pools.
    pub fn definitions(&self) -> String {
        let tables = &self.0;
        let mut items = vec![
            "// Generated; `turnwright new editor` writes it again.\nmodule static;\n".to_owned(),
            "/// The battle, which also holds the field's effects.\nconst battle: Battle;\n".to_owned(),
        ];
        for stat in tables.stats.iter().filter(|stat| !matches!(stat.kind, StatKind::Resistance(_))) {
            let name = tables.words.text(stat.id);
            let doc = format!("A stat, after every `modify_{name}`.");
            items.push(property(&doc, Type::Unit, name, stat.kind.script_type(), false));
        }
        for name in tables.pools.iter().chain(&tables.team_pools).map(|pool| tables.words.text(pool.id)) {
            let doc = format!("A pool. Assigning it goes through `on_{name}_will_change`.");
            items.push(property(&doc, Type::Unit, name, Type::Number, true));
        }
        items.extend(api::members().flat_map(declarations));
        items.extend(NUMBER_FUNCTIONS.iter().map(|function| {
            let signature = function.signature.replace(',', ": float,").replace(')', ": float)");
            format!("/// {}\nfn {signature} -> float;\n", function.doc)
        }));
        items.join("\n")
    }
}
