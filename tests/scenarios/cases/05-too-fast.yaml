# Three right angles at about one block a tick.
mirrored: true
turned: true
terrain:
  layers:
    - |
      44444444444444444444444
      4M........4444444444444
      4.........4444444444444
      44444444..4444444444..4
      44444444..4444444444.P4
      44444444..4444444444..4
      44444444..4444444444..4
      44444444..4444444444..4
      44444444..4444444444..4
      44444444..............4
      44444444..............4
      44444444444444444444444
monsters: [{kind: sprinter, at: M}]
players: [{at: P}]
expect:
  - hit: {within: 5}
  - no_turning_back
  - not_pushed
  - stands_still: {after: 5, until: 6}
