# A stalker that hunts by sight and sound, opens doors, and can be hidden from. Units are blocks, seconds and degrees.
monsters:
  stalker:
    mesh: mesh/鬼.vb      # the model, as the editor names it
    health: 1000
    speed: 7              # a player walks 6.2 and runs 11.4
    follow_range: 24
    must_see: true        # it searches where it last saw or heard its target
    view_angle: 140
    hearing: 14           # for a player who runs or fights. Half for one who walks; it never hears a crouching step
    memory: 6
    wander: 12
    melee:
      damage: 35
      cooldown: 1.5
      windup: 0.4         # time for a player to dodge
    move:
      opens: door         # give the map's solid door models this tag
