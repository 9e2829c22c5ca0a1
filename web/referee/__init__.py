"""The page: it reads forms, calls sfcore and renders. It holds no rule."""
