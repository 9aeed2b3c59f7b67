"""Trying many starts: the best run, the odds, traps and rival methods."""
