//! The holder loses its turns, and damage does not help.
// It counts the holder's own turns, so one is lost whoever is faster.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 1 } };

fn modify_can_act(unit, stat) { stat.set(false); }
