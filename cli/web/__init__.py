"""The HTTP service, its web page, and the dispute page."""
