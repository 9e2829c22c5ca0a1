"""Playing a fight out many times, by the real rules and simple tactics. See docs/forecast.md."""
