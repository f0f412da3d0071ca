# An archer that finds a clear shot and keeps its distance. Units are blocks, seconds and degrees.
monsters:
  archer:
    mesh: mesh/弓箭手.vb  # the model, as the editor names it
    health: 60
    speed: 4              # a player walks 6.2 and runs 11.4
    melee: false
    ranged:
      damage: 8
      range: 16
      cooldown: 2
      speed: 24           # slow shots are easy to dodge
      keep_away: 6        # it backs off from a target nearer than this
