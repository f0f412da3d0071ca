# Needs no code. Give any models of your map the tag "monster", and they hunt the players.
monsters:
  placed:
    mesh: mesh/僵尸.vb    # only for Box3Mob.spawn: a tagged model keeps its own
    hitbox: [1, 2, 1]     # the smallest gap it fits through: along x, y, z
    health: 100
    speed: 5              # a player walks 6.2 and runs 11.4
    melee: {damage: 10}
spawners:
  placed:
    monster: placed
    at: monster           # the tag
    become: true          # each tagged model is itself the monster
    respawn: 10           # seconds; false: never
players:
  health: 100
  attack: {damage: 20}    # a left click on a monster
