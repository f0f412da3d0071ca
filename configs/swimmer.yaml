# A monster that follows players through water. Units are blocks, seconds and degrees.
monsters:
  swimmer:
    mesh: mesh/水鬼.vb    # the model, as the editor names it
    health: 80
    speed: 5              # a player walks 6.2 and runs 11.4
    move:
      water: swim         # avoid, wade or swim
      drop: 6
    step_weights:
      water: 10           # the same as a step on land, so it does not go round a lake
    melee:
      damage: 8
