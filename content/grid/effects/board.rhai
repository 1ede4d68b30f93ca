//! Walls stand on {walls}.
const EFFECT = #{ params: #{ walls: [] } };
