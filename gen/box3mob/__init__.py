"""Monsters for Box3 voxel maps: from YAML to one tested script."""
