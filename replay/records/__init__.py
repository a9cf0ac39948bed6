"""Which stored records are of one hand, and where they disagree."""
