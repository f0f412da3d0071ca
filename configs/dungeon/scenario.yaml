# Two players fight from the entrance, through the crypts and the hall, up to the king and into the treasury.
name: dungeon
editor: both
script: index.js
terrain:
  boxes:
    - {min: [0, 0, 0], max: [40, 20, 30], block: stone_brick_01}
    # The ground floor: the entrance and two crypts, joined by doors.
    - {min: [1, 1, 1], max: [7, 4, 9], block: air}
    - {min: [8, 1, 4], max: [11, 3, 6], block: air}
    - {min: [12, 1, 1], max: [22, 4, 11], block: air}
    - {min: [23, 1, 4], max: [26, 3, 6], block: air}
    - {min: [27, 1, 1], max: [39, 4, 11], block: air}
    # Stairs up to the hall.
    - {min: [36, 1, 12], max: [38, 4, 13], block: air}
    - {min: [36, 2, 14], max: [38, 6, 15], block: air}
    - {min: [36, 3, 16], max: [38, 7, 17], block: air}
    - {min: [36, 4, 18], max: [38, 8, 19], block: air}
    - {min: [36, 5, 20], max: [38, 9, 21], block: air}
    - {min: [33, 6, 22], max: [38, 9, 26], block: air}
    # The hall, with two pillars and a raised gallery.
    - {min: [6, 6, 6], max: [32, 10, 28], block: air}
    - {min: [15, 6, 19], max: [16, 10, 20]}
    - {min: [23, 6, 19], max: [24, 10, 20]}
    - {min: [12, 6, 6], max: [28, 6, 10], block: plank_02}
    # Stairs up to the throne room.
    - {min: [1, 6, 24], max: [5, 9, 26], block: air}
    - {min: [1, 7, 22], max: [3, 11, 23], block: air}
    - {min: [1, 8, 20], max: [3, 12, 21], block: air}
    - {min: [1, 9, 18], max: [3, 13, 19], block: air}
    - {min: [1, 10, 16], max: [3, 14, 17], block: air}
    - {min: [1, 11, 14], max: [3, 15, 15], block: air}
    - {min: [1, 12, 10], max: [7, 15, 13], block: air}
    # The throne room, with a dais, and the treasury behind its door.
    - {min: [8, 12, 2], max: [32, 19, 22], block: air}
    - {min: [24, 12, 15], max: [32, 12, 22], block: gold_trim_brick}
    - {min: [33, 12, 10], max: [39, 14, 12], block: air}
entities:
  - {tags: [crypt], at: [19, 1, 9]}
  - {tags: [crypt], at: [33, 1, 3]}
  - {tags: [barracks], at: [20, 6, 16]}
  - {tags: [post], name: post 1, at: [10, 6, 15]}
  - {tags: [post], name: post 2, at: [29, 6, 15]}
  - {tags: [post], name: post 3, at: [29, 6, 25]}
  - {tags: [post], name: post 4, at: [10, 6, 25]}
  - {tags: [gallery], at: [15, 7, 8]}
  - {tags: [gallery], at: [25, 7, 8]}
  - {tags: [king], at: [28, 13, 18], mesh: mesh/骷髅王.vb, collides: true}
  - {tags: [door], at: [33, 12, 11], size: [1, 3, 3], collides: true}
players:
  - at: [4, 1, 5]
    health: 500
    fight: &clicks {damage: 0, every: 0.4, stands: true}    # the config's attack does the damage
    walk: &tour
      - [17, 1, 5]
      - [37, 1, 5]
      - [37, 6, 24]
      - [28, 6, 24]
      - [26, 7, 9]
      - [14, 7, 9]
      - [10, 6, 25]
      - [2, 6, 25]
      - [2, 12, 11]
      - [38, 12, 11]
  - {at: [3, 1, 5], health: 500, wait: 0.5, fight: *clicks, walk: *tour}
expect:
  - passes: {who: guard, min: [9, 6, 24], max: [11, 6, 26], count: 1}
  - hit: {who: skeleton}
  - hit: {who: archer, type: ranged, within: 60}
  - event: {name: phase, count: 3, within: 120}
  - hit: {who: king, type: blast, within: 120}
  - all_dead: {count: 11, within: 120}
  - becomes_true:     # for 6 skeletons, 2 archers, 2 guards and the king
      code: "world.querySelectorAll('player').reduce((sum, { gold }) => sum + gold, 0) === 160"
      within: 120
  - becomes_true:     # somebody is in the treasury
      code: "world.querySelectorAll('player').some(({ position }) => position.x > 35 && position.y > 12)"
      within: 120
  - stays_out: {min: [1, 1, 1], max: [7, 5, 9]}
  - no_event: {name: stuck}
  - no_console
