"""What `optimize`, `equilibrium` and `audit` share: a budget, a search and a population."""
