# An RPG field. Each `at` below is the tag of models placed in the editor.
monsters:
  sheep:
    mesh: mesh/羊.vb
    name: "Sheep"
    hitbox: [1, 1, 1]
    health: 30
    speed: 4
    temper: timid
    melee: false
    wander: 3
    drops:
      - {item: coin, mesh: mesh/金币.vb}
  boar:
    mesh: mesh/野猪.vb
    name: "Boar Lv.{level}"
    hitbox: [1, 1, 1]
    health: 60
    temper: neutral           # hurt one, and the others come too
    follow_range: 16
    per_level: {health: 20, damage: 10}
    melee: {damage: 4}
    drops:
      - {item: coin, mesh: mesh/金币.vb, count: [2, 4]}
  wolf:
    mesh: mesh/狼.vb
    name: "Wolf Lv.{level}"
    team: wild
    hitbox: [1, 1, 1]
    health: 50
    speed: 7
    follow_range: 12
    per_level: {health: 10, damage: 5}
    melee:
      damage: 4
      effects:
        poison: {damage: 1, time: 3}
    drops:
      - {item: coin, mesh: mesh/金币.vb, count: [2, 4]}
      - {item: herb, mesh: mesh/草药.vb, chance: 30}
  shaman:
    mesh: mesh/萨满.vb
    name: "Shaman Lv.{level}"
    team: wild                # so that it heals the wolves
    health: 300
    speed: 4
    follow_range: 14
    leash: 24
    per_level: {health: 10, damage: 5}
    skills:
      volley: {type: ranged, count: 5, spread: 40, damage: 4, cooldown: 5}
      frost:
        type: blast
        at: target
        damage: 8
        cooldown: 7
        effects:
          slow: {factor: 0.5, time: 3}
      howl: {type: summon, monsters: {wolf: 2}, cooldown: 30, below: 60}
      mend: {type: heal, amount: 40, cooldown: 12}
    drops:
      - {item: crown, mesh: mesh/王冠.vb, time: 120}
  dog:
    mesh: mesh/狗.vb
    name: "Dog"
    team: players             # an ally, which the shop sells
    hitbox: [1, 1, 1]
    health: 300
    speed: 8
    melee: {damage: 10}

spawners:
  meadow: {monster: sheep, at: meadow, cap: 3, respawn: 60}
  thicket: {monster: boar, at: thicket, cap: 3, level: [1, 3], respawn: 60}
  den: {monster: wolf, at: den, cap: 3, level: [2, 5], respawn: 60}
  altar: {monster: shaman, at: altar, level: 8, respawn: 300}

players:
  health: 400
  attack: {damage: 20}
