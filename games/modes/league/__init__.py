"""What a group's races add up to: seasons, champions, records, and the weekly race night."""
