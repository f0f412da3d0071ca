# A slow giant that throws players back and stamps the ground. Units are blocks, seconds and degrees.
monsters:
  brute:
    mesh: mesh/巨人.vb    # the model, as the editor names it
    hitbox: [2, 3, 2]     # the smallest gap it fits through: along x, y, z
    health: 500
    speed: 3.5            # a player walks 6.2 and runs 11.4
    turn_rate: 150
    melee:
      damage: 25
      reach: 1.5
      cooldown: 2
      windup: 0.6         # time for a player to dodge
      knockback: 10
    blast:
      damage: 30
      radius: 4           # sparks show this circle during the wind-up
      cooldown: 10
      windup: 1.2
