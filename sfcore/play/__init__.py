"""Playing a fight: resolving actions, and the journal that undoes them."""
