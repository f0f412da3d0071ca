# Twelve idle monsters on one exact point.
editor: both
monsters: [{at: [15, 1, 15], count: 12}]
expect:
  - apart: {widths: 0.8, after: 3, until: 5}
  - no_jump
  - stays_in: {min: [9, 1, 9], max: [21, 1, 21]}
