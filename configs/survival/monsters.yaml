# Wave survival. In the editor, tag one model "base", and tag a model "gate" wherever monsters are to come from.
monsters:
  zombie:
    mesh: mesh/僵尸.vb
    health: 40
    speed: 4
    targets: player,.base     # whichever is nearer
    melee: {damage: 4}
    move:
      breaks: {plank_01: 4}   # seconds for one block of the players' walls
  runner:
    extends: zombie
    mesh: mesh/快跑僵尸.vb
    health: 20
    speed: 8
    lunge: true
  archer:
    extends: zombie
    mesh: mesh/骷髅.vb
    targets: .base            # it turns on a player only if it is hit
    melee: false
    ranged: {damage: 3, range: 8}
  miner:
    extends: zombie
    mesh: mesh/矿工.vb
    move:
      breaks: {plank_01: 0.8}
  brute:
    extends: zombie
    mesh: mesh/巨人.vb
    hitbox: [2, 3, 2]
    health: 200
    speed: 3
    melee: {damage: 15, cooldown: 2}
    move:
      breaks: {plank_01: 0.5}

waves:
  night:
    at: gate
    defend: {tag: base, health: 3000}
    rounds:
      - {zombie: 10}
      - {zombie: 14, runner: 6, miner: 4}
      - {zombie: 32, runner: 12, archer: 10, miner: 8, brute: 4}
    growth: {health: 10}      # percent more with each wave
    cap: 60
    pause: 10                 # seconds to build before each wave

players:
  health: 200
  attack: {damage: 20, reach: 10}
