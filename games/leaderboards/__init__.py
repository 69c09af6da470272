"""How boards score (`boards`), how they are read (`reading`) and written (`standings`)."""
