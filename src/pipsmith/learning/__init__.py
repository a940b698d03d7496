"""Getting better over many games: lessons, kept reviews, progress and drills."""
