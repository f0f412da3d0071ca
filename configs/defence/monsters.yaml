# A tower defence. Each place below is the tag of models placed in the editor.
monsters:
  goblin:
    mesh: mesh/哥布林.vb
    health: 60
    speed: 3
  wolf:
    mesh: mesh/狼.vb
    hitbox: [1, 1, 1]
    health: 40
    speed: 6
  bat:
    mesh: mesh/蝙蝠.vb
    hitbox: [1, 1, 1]
    health: 30
    speed: 4
    move: {fly: true}
  troll:
    mesh: mesh/巨魔.vb
    hitbox: [2, 3, 2]
    health: 700
    speed: 2.5
  archer:
    mesh: mesh/箭塔.vb
    team: players
    tags: [tower]
    speed: 0
    turn_rate: 720
    invulnerable: true
    aim: first                # the monster that is nearest to the exit
    melee: false
    ranged: {range: 10, damage: 15, cooldown: 0.8}
  frost:
    extends: archer
    mesh: mesh/冰塔.vb
    aim: strongest
    against: ground           # bats fly over it
    ranged:
      damage: 4
      effects:
        slow: {factor: 0.5, time: 2}

waves:
  main:
    at: gate
    lane: [bend, exit]        # several models with one tag are walked in the order of their names
    lives: 10
    interval: 1.2
    pause: 8
    rounds:
      - {goblin: 6}
      - {goblin: 4, wolf: 4}
      - {bat: 8}
      - {troll: 1, goblin: 6}
