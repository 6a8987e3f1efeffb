"""Contests: a few rounds, each on a secret deal, played by a few people."""
