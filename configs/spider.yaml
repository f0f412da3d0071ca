# A low, wide spider that climbs walls and hunts in packs. Units are blocks, seconds and degrees.
monsters:
  spider:
    mesh: mesh/蜘蛛.vb    # the model, as the editor names it
    hitbox: [2, 1, 2]     # the smallest gap it fits through: along x, y, z
    health: 60
    speed: 7              # a player walks 6.2 and runs 11.4
    turn_rate: 540
    follow_range: 24      # it takes a target this near
    must_see: true
    alert: 12             # idle monsters this near join in
    move:
      climb: 4            # the highest ledge it jumps onto
      drop: 8
    encircle:
      spread: 180         # a pack surrounds its target
    melee:
      damage: 6
      cooldown: 0.8
