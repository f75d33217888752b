"""When everyone will be well, and what would make it sooner."""
