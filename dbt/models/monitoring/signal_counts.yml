version: 2

models:
  - name: signal_counts
    description: "One row per day, prompt version and signal that needs no judge."
    columns:
      - {name: agent, description: The agent's name.}
      - {name: day, description: The sessions' day.}
      - {name: prompt_version, description: The agent's prompt version.}
      - {name: signal, description: "dont_know, rephrasing, repeated_offer, handoff, latency, reply_length, tool_error, thumbs_up or thumbs_down."}
      - {name: unit, description: "share, seconds or characters."}
      - {name: sessions, description: The closed sessions in which it could be measured.}
      - {name: total, description: Their sum. Seconds and characters are summed as ln(1 + x).}
