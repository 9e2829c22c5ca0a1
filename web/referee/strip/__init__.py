"""With no map: who is where along the line of the fight or chase."""
