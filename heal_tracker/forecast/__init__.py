"""When will they be well, and what would make it sooner? No Qt, and no game by name."""
