"""The team builder’s pages."""
