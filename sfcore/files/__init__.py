"""What is written down and read back: scenarios, saves and exports."""
