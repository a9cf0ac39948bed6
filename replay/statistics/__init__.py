"""What only many hands can show: fault rates, and whether the deal was fair."""
