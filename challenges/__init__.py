"""What every challenge shares: the model, attempts, submitting and scoring."""
