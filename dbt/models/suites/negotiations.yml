version: 2

models:
  - name: negotiations
    description: >-
      One row per session under the negotiation rubric, leaving out those in which nothing was negotiated.
      An answer is null where the question is unjudged or does not apply.
    columns:
      - {name: agent, description: The agent's name.}
      - {name: session_id, description: The session's id.}
      - {name: day, description: The session's day.}
      - {name: prompt_version, description: The version of the agent's prompt.}
      - {name: ending, description: "accepted, abandoned or other: the session's outcome, else the judge's reading."}
      - {name: what_happened, description: "How it ended, by the judge."}
      - {name: pattern, description: "adaptive, no_objections or insistent."}
      - {name: quality, description: "high, medium or low."}
      - {name: alternative_available, description: "For low quality, whether the agent had a better option."}
      - {name: decisive_turn, description: The turn that did most to decide the ending.}
      - {name: objections, description: "The objections, sorted and joined by commas, or none."}
      - {name: customer_tone, description: The customer's prevailing tone.}
