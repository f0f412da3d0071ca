# A zombie that finds its way to the nearest player. Units are blocks, seconds and degrees.
monsters:
  zombie:
    mesh: mesh/僵尸.vb    # the model, as the editor names it
    hitbox: [1, 2, 1]     # the smallest gap it fits through: along x, y, z
    health: 100
    speed: 5              # a player walks 6.2 and runs 11.4
    follow_range: 48      # it takes a target this near
    melee:
      damage: 10
      reach: 1
      cooldown: 1
