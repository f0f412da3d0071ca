# Without a lunge or a shot the same player is never hit, so the other kiting scenarios prove something.
terrain: {ground: [41, 41]}
monsters: [{at: [14, 1, 20]}]
players: [{at: [20, 1, 20], kite: 1.8, fight: {damage: 0.1, every: 0.1}}]
expect:
  - no_hit: {until: 12}
