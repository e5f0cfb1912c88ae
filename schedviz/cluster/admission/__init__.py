"""What the API server does to a new object before the scheduler sees it, with its messages to the letter."""
