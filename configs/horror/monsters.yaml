# A horror house. Each `at`, `patrol` and `opens` below is the tag of models placed in the editor.
monsters:
  stalker:
    mesh: mesh/跟踪者.vb
    health: 1000000           # nobody kills it
    speed: 4                  # a player walks 6.2, and crouches 2.8
    must_see: true
    follow_range: 20
    view_angle: 110           # so you can creep past behind it
    hearing: 16               # it hears a run this far, a walk half as far, and never a crouch
    memory: 8                 # seconds that it searches for you
    patrol: haunt
    melee:
      damage: 30
      cooldown: 3
      effects:
        stun: {time: 0.5}
    move:
      opens: door
  rat:
    mesh: mesh/老鼠.vb
    hitbox: [0.8, 0.8, 0.8]
    health: 20
    speed: 3
    follow_range: 4           # only a rat this near takes fright when another is hurt
    temper: timid
    melee: false
    drops:
      - {item: key, mesh: mesh/钥匙.vb, time: 600}

spawners:
  lair: {monster: stalker, at: lair}
  nests: {monster: rat, at: nest, respawn: false}

players:
  health: 100
  attack: {damage: 20}
