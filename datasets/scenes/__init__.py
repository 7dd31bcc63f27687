"""Art laid out on a table and seen through a poor camera, with its labels."""
