"""A whole site as one file, whatever its database."""
