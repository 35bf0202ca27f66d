version: 2

models:
  - name: lessons
    description: One row per lesson drawn from a recurring failure. Agents can fetch only approved ones.
    data_tests:
      - holds:
          name: only_a_person_decides_a_lesson
          arguments: {condition: "(status = 'proposed') = (decided_by is null)"}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: lesson_id, description: The same for a topic in every run.}
      - {name: topic, description: "The failure, such as grounding:amount, rule:floor or pattern:insistent."}
      - {name: status, description: "proposed, approved or rejected."}
      - {name: text, description: "The instruction for the agent, with any edit."}
      - {name: occurrences, description: The conversations that showed the failure when it was last counted.}
      - {name: first_day, description: The day of the first of them.}
      - {name: last_day, description: The day of the last of them.}
      - {name: evidence_sessions, description: The sessions of the latest examples.}
      - {name: evidence_decisions, description: The gate decisions of the latest examples.}
      - {name: decided_by, description: Who approved or rejected it.}
      - {name: decided_at, description: "When, in UTC."}
