"""A slow, plain model of poker, written from the rules. It shares no code with `replay`."""
