"""Checking, drawing and writing board files, for any ruleset."""
