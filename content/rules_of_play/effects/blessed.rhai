//! Heals others half as much again, gains 1 MP for 10 healed, and is revived with twice the HP.
const EFFECT = #{ stays: true };

fn on_will_deal_healing(unit, healing) { healing.mult(1.5); }

fn on_did_deal_healing(unit, healing) { unit.gain("mp", healing.amount / 10); }

fn on_will_revive(unit, revival) { revival.mult(2); }
