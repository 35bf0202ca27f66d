version: 2

models:
  - name: signals
    description: "One row per day, window and signal that needs no judge."
    columns:
      - {name: agent, description: The agent's name.}
      - {name: day, description: The last day of the window.}
      - {name: window_days, description: "1, 7 or 30 calendar days."}
      - {name: signal, description: "dont_know, rephrasing, repeated_offer, handoff, latency, reply_length, tool_error, thumbs_up or thumbs_down."}
      - {name: unit, description: "share, seconds or characters."}
      - {name: sessions, description: The closed sessions in which it could be measured.}
      - {name: value, description: "The share of those sessions, or the geometric mean of their seconds or characters."}
