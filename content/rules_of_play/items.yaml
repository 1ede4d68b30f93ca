sword: { slots: [hand], stats: { atk: 10 } }
axe: { slots: [hand], stats: { atk: 15 } }
swift_ring: { slots: [finger], grants: [timed_haste] }
venom_ring: { slots: [finger], grants: [poison] }
girdle: { slots: [finger], stats: { mhp: 20 } }
amulet: { slots: [finger], stats: { mhp: 20 } }
