# The numbers of the forum posts that box3mob grew from.
monsters:
  classic:
    mesh: mesh/僵尸.vb
    hitbox: [1, 2, 1]
    turn_rate: 89.5247    # 0.1 radians a tick
    move: {climb: 1, drop: 1}
    step_weights: {straight: 10, diagonal: 14, up: 80, down: 80}
    encircle: {slot_width: 20, spread: 100}
