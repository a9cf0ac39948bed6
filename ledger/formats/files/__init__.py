"""From folders, archives and bytes to text. Nothing here knows about poker."""
