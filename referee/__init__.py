"""A webcam over a real table that referees Egyptian Ratscrew."""
