"""The pages that read a pack: its entries, its type chart, its rules and its history."""
