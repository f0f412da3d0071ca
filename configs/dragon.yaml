# A flying boss. It circles and spits fire, and comes down to bite once it is wounded.
monsters:
  dragon:
    mesh: mesh/龙.vb
    hitbox: [3, 2, 3]
    health: 1500
    speed: 8
    turn_rate: 240
    follow_range: 48
    melee: {damage: 25, reach: 2, windup: 0.6, cooldown: 3, knockback: 10}
    ranged: {damage: 12, range: 22, keep_away: 8, cooldown: 2.5}
    move: {fly: true, altitude: 7}
    phases:
      - {below: 50, speed: 10, ranged: {keep_away: 0}}
