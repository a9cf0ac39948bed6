"""What only many hands can show, and what the floor decides about them."""
