"""The floor's decisions, the payments that they order, and what is still owed."""
