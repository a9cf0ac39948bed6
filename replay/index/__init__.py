"""What the ledger's index keeps of an audit, and of comparing hands with one another."""
