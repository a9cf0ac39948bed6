"""What the commands print with. Whatever a record says goes through `text.plain` or `data`."""
