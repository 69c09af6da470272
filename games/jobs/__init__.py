"""Work that no request asks for: the loop that runs it, and cleaning up."""
