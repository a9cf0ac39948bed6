"""The table folds events into the state of a hand. It applies them all, and judges none."""
