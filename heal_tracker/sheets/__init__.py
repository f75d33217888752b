"""Page layout for print and PDF."""
