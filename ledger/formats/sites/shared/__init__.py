"""What the sites' readers share: the scanner, its patterns, and what several sites write alike."""
