"""What `escouade serve` runs: granian's processes, and the step between its connections and Django."""
