"""Files that ship with the app: icons, the manual and the example party."""
