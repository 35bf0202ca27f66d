"""Training pairs from production: an accepted negotiation set against an abandoned one."""
