"""Making layouts: editing, mending, judging fairness and sharing."""
