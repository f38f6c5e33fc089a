"""Named objectives. A recipe is a function from `Features` and `Settings` to `Terms`."""
