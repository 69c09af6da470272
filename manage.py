#!/usr/bin/env python
"""The `spider` command, for a checkout."""

from spider_site.cli import main

if __name__ == "__main__":
    main()
