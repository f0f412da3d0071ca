# Small and frail. It flies in flocks, swoops to bite, and climbs away.
monsters:
  bat:
    mesh: mesh/蝙蝠.vb
    hitbox: [0.8, 0.8, 0.8]
    health: 30
    speed: 7
    turn_rate: 540
    wander: 6
    alert: 12
    melee: {damage: 4, cooldown: 2}
    move: {fly: true, altitude: 4}
