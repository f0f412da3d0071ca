# Shots from three times its follow_range provoke it.
editor: both
terrain: {ground: [41, 9]}
monsters: [{kind: short_sighted, at: [2, 1, 4]}]
players: [{at: [38, 1, 4], wait: 2, fight: {weapon: shot, damage: 2, range: 50, every: 1}}]
expect:
  - stands_still: {until: 2}
  - hit: {within: 16}
