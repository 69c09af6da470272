"""The process behind `spider serve`: Daphne with bounds, a clean shutdown, and the dealer."""
