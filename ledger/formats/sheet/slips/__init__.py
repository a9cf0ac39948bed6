"""What is said of a sheet that cannot be read. Nothing here changes what a sheet means."""
