"""From a path to its hands: folders, archives, encodings, and the cutting of a file into hands."""
