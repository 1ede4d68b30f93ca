//! Freezes when chilled.
const EFFECT = #{ tags: ["debuff"], duration: #{ turns: 3 } };
