"""Frozen values with stable ids: characters, vehicles, the fight, actions and events."""
