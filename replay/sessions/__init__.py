"""A table's hands in order: stacks, the button and kills."""
