"""Fog: whom the party can see, and what ground it has seen (`our.fog`)."""
