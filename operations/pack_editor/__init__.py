"""The pack editor without its widgets: a pack as parts, changes to it, faults, and pastes."""
