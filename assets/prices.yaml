# List prices in US dollars per million tokens. A `prices.yaml` of the same form in a project adds to
# these and replaces them model by model. Check them against your contract before you rely on a budget.
#
# cache_read       a token read from the prompt cache (default: the input price)
# cache_write      a token written to it (default: 1.25 times the input price)
# cache_min_tokens the shortest prefix that the model caches (default: 1024)
claude-sonnet-5-6: {input: 2, output: 10, cache_read: 0.10, cache_min_tokens: 512}
claude-haiku-5-5: {input: 0.10, output: 0.50, cache_read: 0.01, cache_min_tokens: 512}  # prompts up to 100,000 tokens
claude-sonnet-4-6: {input: 3, output: 15, cache_read: 0.30}
claude-haiku-4-5: {input: 1, output: 5, cache_read: 0.10, cache_min_tokens: 4096}
claude-opus-4-6: {input: 5, output: 25, cache_read: 0.50, cache_min_tokens: 4096}
gpt-4o: {input: 2.50, output: 10, cache_read: 1.25}
gpt-4o-mini: {input: 0.15, output: 0.60, cache_read: 0.075}
