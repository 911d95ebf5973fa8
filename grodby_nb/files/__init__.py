"""Records, autosaves and exports."""
