"""Packs: a table's saved mistakes and drills in one file, cropped and without names, for their owner to send or not."""
