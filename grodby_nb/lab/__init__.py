"""Studies of games: reviews, and many games between bots."""
