"""The lessons as slides and reading pages that need neither Python nor a network."""
