"""The load benchmark: `spider bench_load`. docs/performance.md has its method and figures."""
