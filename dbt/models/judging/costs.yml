version: 2

models:
  - name: costs
    description: One row per day, model and purpose, for every model call that the platform made.
    data_tests:
      - grain:
          arguments: {columns: [agent, day, model, purpose]}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: day, description: "The day of the calls in the agent's time zone, not the day of the sessions."}
      - {name: model, description: The model that was called.}
      - {name: purpose, description: "What the calls were for, such as judge, audit or gate."}
      - {name: calls, description: "Calls that were answered and so billed, invalid answers included."}
      - {name: input_tokens, description: "All input tokens, those of the prompt cache included."}
      - {name: output_tokens, description: "Output tokens, thinking included."}
      - {name: usd, description: "Dollars at the prices known when the calls were made. Null if none was known."}
      - {name: cache_read_tokens, description: Input tokens read from the prompt cache.}
      - {name: cache_write_tokens, description: Input tokens written to the prompt cache.}
      - {name: failed_calls, description: "Calls that ended in an error, which providers do not bill."}
      - {name: unsettled_calls, description: "Calls with no known end: in an open batch, timed out, or lost in a crash."}
      - {name: unsettled_usd, description: The most that the unsettled calls can cost. Budgets count it as spent.}
