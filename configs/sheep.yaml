# A sheep that grazes, bolts with its flock when one is hurt, and leaves wool. Units are blocks, seconds and degrees.
monsters:
  sheep:
    mesh: mesh/羊.vb      # the model, as the editor names it
    temper: timid         # it runs from whoever hurts it or its flock
    hitbox: [1, 1, 1]     # the smallest gap it fits through: along x, y, z
    health: 40
    speed: 5              # a player walks 6.2 and runs 11.4
    melee: false
    wander: 6
    follow_range: 16      # the flock takes fright this far from one that is hurt
    drops:                # the map's code hears of each in the event "pickup"
      - {item: wool, count: [1, 3]}
