"""The editor in which a board is drawn or traced."""
