//! Script values as JSON. What JSON has no word for is an object with one key that starts with `$`.

use serde_json::{Value as Json, json};

use super::{
    capture::Writer,
    format::Values,
    names::{Reader, Trouble},
    renames::is_past_renaming,
};
use crate::{
    battle::ShortList,
    ids::{EffectId, Holder, Word},
    pack::MemberKind,
    rules::{Params, Variables, same_type},
    value::Value,
};

impl Writer<'_> {
    pub fn value(&self, value: &Value) -> Json {
        match *value {
            Value::Float(number) if number.fract() == 0.0 => json!({ "$float": number }),
            Value::List(ref items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Map(ref entries) => {
                let map = entries.iter().map(|(key, item)| (key.clone(), self.value(item))).collect();
                if entries.iter().any(|(key, _)| key.starts_with('$')) { tagged("$map", map) } else { map }
            }
            _ => match self.rules.to_json(value, &|handle| self.handle(handle).unwrap_or_default()) {
                Json::String(text) if is_past_renaming(self.rules, &text) => tagged("$text", text.into()),
                json => json,
            },
        }
    }

    fn handle(&self, handle: &Value) -> Option<Json> {
        Some(match *handle {
            Value::Effect(id) => {
                (self.whole_battle && self.state.is_live(id)).then(|| json!({ "$effect": id.serial }))?
            }
            Value::Action { user, skill, target } => {
                let (user, target) = (self.unit(user)?, target.and_then(|target| self.unit(target)));
                json!({ "$action": [user, self.skill(skill), target] })
            }
            Value::Event(..) => return None,
            // Scripts keep whole rosters, and ids can be long.
            Value::Unit(unit) if self.whole_battle => json!({ "$unit": unit.0 }),
            _ => json!({ "$holder": self.holder(handle.holder())? }),
        })
    }

    pub fn values<'v>(&self, names: &[Word], values: impl IntoIterator<Item = Option<&'v Value>>) -> Values {
        let named = names.iter().zip(values);
        named.filter_map(|(&name, value)| Some((self.rules.text(name), self.value(value?)))).collect()
    }

    pub fn params(&self, effect: EffectId, params: &Params) -> Values {
        let overrides = params.iter().flat_map(|params| params.iter().map(Option::as_ref));
        self.values(&self.rules.effects[effect].params.names, overrides)
    }
}

fn tagged(tag: &str, inner: Json) -> Json {
    [(tag, inner)].into_iter().collect()
}

impl Reader<'_> {
    /// A value that `effect` keeps, or else an input.
    pub fn value(&mut self, json: &Json, effect: Option<EffectId>) -> Result<Value, Trouble> {
        let json = self.follow_renames(json, effect);
        let value = self.unmeasured_value(&json)?;
        value.check_size()?;
        Ok(value)
    }

    /// A unit, instance or skill that is no longer there reads as nothing.
    fn unmeasured_value(&self, json: &Json) -> Result<Value, Trouble> {
        let map = |entries: &serde_json::Map<String, Json>| {
            let entries = entries.iter().map(|(key, item)| Ok((key.clone(), self.unmeasured_value(item)?)));
            entries.collect::<Result<Vec<_>, Trouble>>().map(Value::map)
        };
        let entries = match json {
            Json::Object(entries) => entries,
            Json::Array(items) => {
                return items
                    .iter()
                    .map(|item| self.unmeasured_value(item))
                    .collect::<Result<Vec<_>, _>>()
                    .map(Value::list);
            }
            plain => return Ok(self.rules.words.literal(plain)),
        };
        let Some((tag, inner)) = entries.iter().find(|(key, _)| key.starts_with('$')) else { return map(entries) };
        Ok(match (tag.as_str(), inner) {
            ("$map", Json::Object(entries)) => map(entries)?,
            ("$float", Json::Number(number)) => Value::Float(number.as_f64().unwrap_or_default()),
            ("$text", Json::String(text)) => self.rules.words.value(text),
            ("$unit", Json::Number(place)) => {
                place.as_u64().and_then(|place| *self.roster.get(usize::try_from(place).ok()?)?).into()
            }
            ("$holder", Json::String(holder)) => self.holder(holder).into(),
            ("$effect", Json::Number(serial)) => {
                serial.as_u64().and_then(|serial| self.instances.get(&serial).copied()).into()
            }
            ("$action", parts) => self.action(parts).unwrap_or_default(),
            _ => return Err(format!("`{tag}` is no kind of value").into()),
        })
    }

    fn action(&self, parts: &Json) -> Option<Value> {
        let (user, skill) = (self.unit(parts[0].as_str()?)?, self.current(parts[1].as_str()?)?);
        Some(Value::Action { user, skill, target: parts[2].as_str().and_then(|target| self.unit(target)) })
    }

    /// An effect's params or state, by today's names. What it no longer has is dropped.
    fn members(
        &mut self,
        kind: MemberKind,
        (effect, holder): (EffectId, Holder),
        declared: &Variables,
        saved: &Values,
    ) -> Result<Vec<Option<Value>>, Trouble> {
        let (words, mut values) = (&self.rules.words, vec![None; declared.names.len()]);
        let id = words.text(self.rules.effects[effect].id);
        let noun = if kind == MemberKind::Param { "param" } else { "state key" };
        for (name, json) in saved {
            let (current, value) =
                (self.rules.source.aliases.current_member(kind, id, name), self.value(json, Some(effect))?);
            let position = |name| words.find(name).and_then(|word| declared.position(word));
            let why = match position(name).or_else(|| position(current)) {
                None => format!("it has no {noun} `{name}`"),
                Some(index) => match same_type(name, &declared.defaults[index], &value) {
                    Err(refusal) if kind == MemberKind::Param => refusal.into_message(),
                    _ => {
                        values[index] = Some(value);
                        continue;
                    }
                },
            };
            self.dropped(&format!("a value of `{id}`"), holder, &why);
        }
        Ok(values)
    }

    pub fn params(&mut self, of: (EffectId, Holder), saved: &Values) -> Result<Params, Trouble> {
        let values = self.members(MemberKind::Param, of, &self.rules.effects[of.0].params, saved)?;
        Ok(values.iter().any(Option::is_some).then(|| values.into()))
    }

    /// Keys that the save does not have take their defaults.
    pub fn state(&mut self, of: (EffectId, Holder), saved: &Values) -> Result<ShortList<Value, 2>, Trouble> {
        if saved.is_empty() {
            return Ok(ShortList::default());
        }
        let declared = &self.rules.effects[of.0].state;
        let values = self.members(MemberKind::StateKey, of, declared, saved)?.into_iter().zip(&declared.defaults);
        Ok(ShortList(values.map(|(value, default)| value.unwrap_or_else(|| default.clone())).collect()))
    }
}
