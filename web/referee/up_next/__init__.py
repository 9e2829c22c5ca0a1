"""Up next: who is yet to act, what each would do, and running a side in one tap."""
