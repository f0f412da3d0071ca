# The player opens one gap and closes the other before anybody can reach it. Going round is always quicker than
# breaking a block, but after a few reversals they break through.
editor: both
terrain:
  ground: [31, 31]
  boxes:
    - {min: [15, 1, 0], max: [15, 4, 30], block: plank_01}
    - {min: [15, 1, 2], max: [15, 2, 2], block: air}
monsters: [{kind: slow_digger, at: [9, 1, 15], count: 1}]
players: [{at: [22, 1, 15]}]
actions:
  - every: 0.1
    run: |
      const isNear = (z) => Box3Mob.list().some(({position}) => Math.hypot(position.x - 15, position.z - z) < 3);
      for (const [open, shut] of [[2, 28], [28, 2]]) {
        if (voxels.getVoxel(15, 1, open) || !voxels.getVoxel(15, 1, shut) || !isNear(open)) continue;
        for (const y of [1, 2]) {
          voxels.setVoxel(15, y, open, "stone");
          voxels.setVoxel(15, y, shut, "air");
        }
        break;
      }
expect:
  - blocks_change: {min: [15, 1, 28], max: [15, 2, 28], within: 6}
  - event: {name: break, within: 30}
  - hit: {within: 40}
