"""The icon in the tray, its menu and the global hotkey."""
