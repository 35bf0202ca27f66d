"""Judge every conversation of an AI agent, and prove how far the judge can be trusted."""
