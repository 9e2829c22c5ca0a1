"""What a combatant does when no referee chooses. See docs/tactics.md."""
