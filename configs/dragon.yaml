# A dragon that circles and spits fire, and swoops once it is wounded. Units are blocks, seconds and degrees.
monsters:
  dragon:
    mesh: mesh/龙.vb      # the model, as the editor names it
    hitbox: [3, 2, 3]     # the smallest gap it fits through: along x, y, z
    health: 1500
    speed: 8              # a player walks 6.2 and runs 11.4
    turn_rate: 240
    follow_range: 48
    melee: {damage: 25, reach: 2, windup: 0.6, cooldown: 3, knockback: 10}
    ranged:
      damage: 12
      range: 22
      cooldown: 2.5
      keep_away: 8        # it backs off from a target nearer than this
    move:
      fly: true
      altitude: 7         # how high over the ground it likes to be
    phases:
      - {below: 50, speed: 10, ranged: {keep_away: 0}}
