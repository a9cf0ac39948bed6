"""A table's hands in order: stacks, buy-ins, the button, kills and results."""
