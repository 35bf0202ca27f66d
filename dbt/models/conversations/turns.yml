version: 2

models:
  - name: turns
    description: One row per message, masked.
    data_tests:
      - holds:
          name: turns_have_a_known_role
          arguments: {condition: "role in ('user', 'assistant', 'tool', 'system', 'human')"}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: session_id, description: The session's id.}
      - {name: turn, description: "The message's place in the session, from 1."}
      - {name: role, description: "user, assistant, tool, system, or human for staff who took over."}
      - {name: text, description: The masked text. It may be empty.}
      - {name: day, description: The session's day.}
      - {name: sent_at, description: "When it was sent, in UTC."}
      - {name: tool_calls, description: "A JSON list of id, name and masked arguments, or null."}
      - {name: tool_call_id, description: The call that a tool message answers.}
      - {name: name, description: "The tool that answered, or the masked author."}
