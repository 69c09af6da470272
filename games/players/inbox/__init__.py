"""What players are told: in words, on their pages, and by Web Push. `runtime.notify` sends."""
