"""A module for each contender, with a class `Player`. Each is imported only in its own process."""
