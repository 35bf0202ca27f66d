version: 2

models:
  - name: gate_decisions
    description: One row per draft that went through the gate, as it stood at the last run.
    data_tests:
      - grain:
          arguments: {columns: [agent, decision_id]}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: decision_id, description: The id that the caller received.}
      - {name: day, description: "The day of the decision, in the agent's time zone."}
      - {name: decided_at, description: "When it was made, in UTC."}
      - {name: session_id, description: "The conversation, if the caller named it."}
      - {name: customer_key, description: "The customer's pseudonym, if the caller named them."}
      - {name: action, description: "The kind of reply, if the caller gave one."}
      - {name: mode, description: "block, after or off."}
      - {name: status, description: "approved, rejected or not_validated; pending until an after reply is judged; skipped when off."}
      - {name: delivery, description: "What the caller was told to do: send, revise, flag or hold."}
      - {name: revises, description: The decision that sent this draft's first version back.}
      - {name: draft, description: "The draft, masked. Null if it could not be masked in time."}
      - {name: checks, description: "Each check's name, who made it, whether it passed (null if it could not be made) and its reason."}
      - {name: failed_checks, description: The names of the checks that failed.}
      - {name: latency_ms, description: How long the checks kept the caller waiting.}
      - {name: usd, description: "What the judge cost. Null for a model with no known price."}
      - {name: resolution, description: "released or discarded, once a person has decided on a held reply."}
      - {name: resolved_by, description: The name that this person gave.}
