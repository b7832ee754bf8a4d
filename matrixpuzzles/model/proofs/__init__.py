"""What the model can prove about a board without a search."""
