version: 2

models:
  - name: sessions
    description: One row per session, open or closed.
    data_tests:
      - holds:
          name: sessions_hand_off_within_their_turns
          arguments: {condition: "session_id is not null and coalesce(handoff_turn, 0) <= turns"}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: session_id, description: "The session's id, or a keyed hash of it where the id was personal."}
      - {name: day, description: "The day on which it started, in the agent's time zone."}
      - {name: turns, description: The number of messages of any role.}
      - {name: escalated, description: Whether a member of staff took over.}
      - {name: outcome, description: "The outcome that the source gave, masked."}
      - {name: prompt_version, description: The version of the agent's prompt.}
      - {name: customer_key, description: A keyed hash that joins one customer's sessions.}
      - {name: started_at, description: "When it started, in UTC."}
      - {name: closed, description: Whether it has ended or gone idle. Only closed sessions have verdicts.}
      - {name: handoff_turn, description: The first turn by a member of staff. The judge reads up to it.}
      - {name: feedback, description: "The customer's thumb: up or down."}
      - {name: opening, description: "The customer's first message, masked."}
      - {name: metadata, description: "The source's metadata as JSON text, masked."}
      - {name: source, description: The masked name of the file that it came from.}
      - {name: content_hash, description: Changes when the messages do. Labels and verdicts are tied to it.}
