"""What `escouade serve` runs: granian's processes, and the gateway from its connections to Django."""
