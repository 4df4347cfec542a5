"""What cannot be had: a regret bound for Adam, or a rate better than √T for anyone."""
