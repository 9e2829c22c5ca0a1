"""Squad combat (`house.squad`), after Ron McClung's article."""
