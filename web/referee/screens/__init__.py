"""Screens: pure functions from the app's state to HTML."""
