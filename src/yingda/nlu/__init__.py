"""Understanding: splitting, templates, entities, learning from examples and dialogue."""
