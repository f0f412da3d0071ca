# A mage with a bolt, a fan of bolts, a frost that slows, and a heal. Units are blocks, seconds and degrees.
monsters:
  mage:
    mesh: mesh/法师.vb    # the model, as the editor names it
    health: 150
    speed: 4              # a player walks 6.2 and runs 11.4
    melee: false
    ranged:
      damage: 6
      keep_away: 6        # it backs off from a target nearer than this
    skills:               # each has its own cooldown
      volley: {type: ranged, count: 5, spread: 40, damage: 6, cooldown: 8}
      frost:
        type: blast
        at: target        # sparks mark the place, and a player who walks out of it is spared
        radius: 3
        damage: 10
        cooldown: 10
        effects:
          slow: {factor: 0.5, time: 3}
      mend: {type: heal, amount: 40, radius: 6, cooldown: 12}
