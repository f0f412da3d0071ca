# The monsters of the scenarios in this folder. To play one:
#   box3mob test tests/scenarios/monsters.yaml tests/scenarios/cases/01-seam.yaml
monsters:
  usual: {mesh: mesh/usual.vb, speed: 4}
  big: {extends: usual, hitbox: [2, 3, 2]}
  climber: {extends: usual, move: {climb: 4}}
  swimmer: {extends: usual, move: {water: swim}}
  digger: {extends: usual, move: {breaks: {dirt: 0.5}}}
  sprinter: {extends: usual, speed: 16}
  spear: {extends: usual, melee: {reach: 2.5}}
  slow_spear: {extends: usual, speed: 0, melee: {reach: 2.5, windup: 2}}
  archer: {extends: usual, melee: false, ranged: true}
  lunger: {extends: usual, lunge: true}
  short_sighted: {extends: usual, follow_range: 12}
  guard: {extends: short_sighted, leash: 16}
  surrounder: {extends: usual, encircle: {spread: 180}}
  slow_digger: {extends: usual, move: {breaks: {dirt: 4, plank_01: 8}}}
  jumper: {extends: usual, move: {climb: 2}}
  imp: {extends: usual}
  boss: {extends: usual, hitbox: [3, 4, 3], health: 1000, leash: 10, phases: [{below: 90, speed: 6, summon: {imp: 2}}]}
