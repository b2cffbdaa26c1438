"""From a file's bytes to columns: `sheets`, then `header`, then `table`, then `cells`."""
