"""One module or package for each way to play."""
