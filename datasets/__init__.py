"""What makes the training data, trains the models and simulates games. It is not installed."""
