"""What the edges share: a game's summary, figures as text, links, and reading an address."""
