"""One game: its terms, its play in memory, its journal, its finish and its replay."""
