#!/usr/bin/env python3
from escouade.cli import main

if __name__ == "__main__":
    main()
