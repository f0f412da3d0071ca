# A frail sprinter that lunges at players who back away. Units are blocks, seconds and degrees.
monsters:
  runner:
    mesh: mesh/僵尸.vb    # the model, as the editor names it
    health: 40
    speed: 9              # a player walks 6.2 and runs 11.4
    turn_rate: 720
    move:
      leap: 2             # the widest gap it jumps
    melee:
      damage: 6
      cooldown: 0.7
    lunge:
      after: 2            # seconds of chasing without a hit
      speed: 18
