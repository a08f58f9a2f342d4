"""Tournament formats, seating, standings and prizes. Pure."""
