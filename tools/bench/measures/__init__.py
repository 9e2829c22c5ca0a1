"""One module a measure. Each has `measure(bench: Bench) -> None`, and is run by its name."""
