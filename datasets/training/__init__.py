"""The five networks, their data and losses, and how they are trained."""
