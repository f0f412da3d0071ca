# A tower on the players' side. It shoots at whatever hunts players or walks a lane. Units are blocks, seconds and degrees.
monsters:
  tower:
    mesh: mesh/箭塔.vb    # the model, as the editor names it
    team: players         # this makes it an ally
    tags: [tower]         # so that weapons and rewards that go by the tag "monster" leave it alone
    speed: 0              # it stays where it is put
    turn_rate: 720
    invulnerable: true    # nothing hurts it, and no monster attacks it
    aim: first            # whom it picks: nearest, first (along a lane), weakest or strongest
    against: both         # or only air, or only ground
    melee: false
    ranged:
      range: 10
      damage: 15
      cooldown: 0.8
