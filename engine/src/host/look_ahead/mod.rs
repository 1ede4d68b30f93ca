//! Previews and forecasts. Each plays copies of the battle by the real rules, with loaded dice, and uses up no roll.

mod forecast;
mod preview;
mod survey;

pub use forecast::EffectForecast;
pub use preview::{Chances, HpPreview, Preview};
