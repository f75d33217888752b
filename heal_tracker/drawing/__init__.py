"""Monitors and charts, painted once for the screen, the player view and paper."""
