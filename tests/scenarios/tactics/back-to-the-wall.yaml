# In an inside corner, three quarters of the ring are in the walls.
mirrored: true
turned: true
terrain:
  ground: [18, 18]
  boxes:
    - {min: [0, 1, 0], max: [17, 4, 2]}
    - {min: [0, 1, 0], max: [2, 4, 17]}
monsters: [{at: [12, 1, 12], count: 10}]
players: [{at: [3, 1, 3]}]
expect:
  - hit: {by: 2, within: 8}
  - not_pushed
  - apart: {after: 1, until: 12}
  - stands_still: {after: 10, until: 12}
  - stays_true:
      code: >
        Box3Mob.list().map((monster) => monster.inspect().slot)
          .every((slot) => !slot || voxels.getVoxel(slot.x, slot.y + 0.5, slot.z) === 0)
