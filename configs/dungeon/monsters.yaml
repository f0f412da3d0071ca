# A dungeon of three storeys. Each `at` and `patrol` below is the tag of models placed in the editor.
monsters:
  skeleton:
    mesh: mesh/骷髅.vb
    health: 60
    follow_range: 14
    must_see: true            # so that it does not hunt through floors
    alert: 6
    wander: 3
    melee: {damage: 5}
  guard:
    extends: skeleton
    mesh: mesh/守卫.vb
    health: 120
    patrol: post              # visited in order of name
    leash: 20
  archer:
    extends: skeleton
    mesh: mesh/弓箭手.vb
    health: 40
    wander: 0
    melee: false
    ranged: {damage: 4, range: 14}
  king:
    mesh: mesh/骷髅王.vb
    hitbox: [3, 4, 3]
    health: 1000
    speed: 3
    follow_range: 20
    must_see: true
    leash: 22                 # drawn further from its throne, it resets
    melee: {damage: 15, cooldown: 1.5}
    phases:
      - {below: 75, say: "Rise, my guards!", summon: {skeleton: 3}}
      - {below: 50, say: "Burn!", ranged: {damage: 8}, summon: {archer: 2}}
      - {below: 25, say: "Enough!", speed: 6, blast: {damage: 20, radius: 3}}

spawners:
  crypts: {monster: skeleton, at: crypt, cap: 3, range: 14, respawn: false}
  hall: {monster: guard, at: barracks, cap: 2, respawn: false}
  gallery: {monster: archer, at: gallery, range: 20, respawn: false}
  throne: {monster: king, at: king, become: true, respawn: false}

safe_zones:
  entrance: {min: [1, 1, 1], max: [7, 5, 9]}    # change this to where your players appear

players:
  health: 500
  attack: {damage: 20}
