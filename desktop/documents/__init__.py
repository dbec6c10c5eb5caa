"""One life cycle for games, voyages, layouts and packs: open, keep, save, recover, leave."""
