//! Freezes when wet, or when chilled again.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 }, stacking: "stacks" };
