# A bat that flies in flocks, swoops to bite, and climbs away. Units are blocks, seconds and degrees.
monsters:
  bat:
    mesh: mesh/蝙蝠.vb    # the model, as the editor names it
    hitbox: [1, 1, 1]     # the smallest gap it fits through: along x, y, z
    health: 30
    speed: 7              # a player walks 6.2 and runs 11.4
    turn_rate: 540
    wander: 6
    alert: 12
    melee:
      damage: 4
      cooldown: 2         # the longer this is, the higher it climbs between two blows
    move:
      fly: true
      altitude: 4         # how high over the ground it likes to be
