"""Lines and outlines on a plane, with heights. Nothing here knows a rule."""
