"""What is likely to happen, worked out from the same rules that resolve it."""
