"""Measures of speed and accuracy. They are run by hand, since timing has no place in the tests."""
