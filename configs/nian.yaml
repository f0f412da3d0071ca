# The Nian beast roams its ground, and goes home to heal when it is drawn away. Units are blocks, seconds and degrees.
monsters:
  nian:
    mesh: mesh/年兽.vb    # the model, as the editor names it
    hitbox: [2, 2, 2]     # the smallest gap it fits through: along x, y, z
    health: 300
    speed: 5.5            # a player walks 6.2 and runs 11.4
    follow_range: 16      # it takes a target this near
    must_see: true
    wander: 12            # how far it strolls from where it spawned
    leash: 40             # this far from home, it goes back and is whole again
    melee:
      damage: 15
      knockback: 8
    lunge: true           # a dash at players who back away
