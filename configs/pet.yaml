# A dog on the players' side, which fights whatever hunts them. Units are blocks, seconds and degrees.
# Spawned with an owner, it follows and defends that player.
monsters:
  pet:
    mesh: mesh/狗.vb      # the model, as the editor names it
    team: players         # this makes it an ally
    tags: [pet]           # so that weapons and rewards that go by the tag "monster" leave it alone
    hitbox: [1, 1, 1]     # the smallest gap it fits through: along x, y, z
    health: 120
    speed: 9              # a player walks 6.2 and runs 11.4
    melee:
      damage: 12
      cooldown: 0.8
    move:
      climb: 2
      water: swim
