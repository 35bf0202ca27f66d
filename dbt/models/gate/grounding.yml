version: 2

models:
  - name: grounding
    description: One row per closed session, saying whether every value that the agent stated was supported.
    columns:
      - {name: agent, description: The agent's name.}
      - {name: session_id, description: The session's id.}
      - {name: day, description: The session's day.}
      - {name: status, description: "judged, or not_applicable when the session has no tool result."}
      - {name: answer, description: "yes when nothing was invented, else no."}
      - {name: explanation, description: "Names the invented values, in the agent's language."}
      - {name: evidence_turns, description: "The replies with an invented value or, for a yes, with any value."}
      - {name: reason, description: Why it is not applicable.}
      - {name: values_checked, description: "How many amounts, dates, quantities and ids the agent stated."}
      - {name: invented, description: "The unsupported values, as written."}
      - {name: invented_kinds, description: "Their kinds: amount, percent, quantity, number, date or id."}
