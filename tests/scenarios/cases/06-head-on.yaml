# Alone, each would need 2.5 s.
turned: true
terrain: {ground: [15, 7]}
monsters:
  - {name: east, at: [2, 1, 3], go_to: [12, 1, 3]}
  - {name: west, at: [12, 1, 3], go_to: [2, 1, 3]}
expect:
  - arrives: {who: east, at: [12, 1, 3], within: 5}
  - arrives: {who: west, at: [2, 1, 3], within: 5}
