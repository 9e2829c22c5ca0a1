"""Measurements of the built app in Chromium, run by `python3 build.py bench [NAME...]`."""
