version: 2

models:
  - name: labels
    description: "One row per session, question and labeller, with their latest answer."
    columns:
      - {name: agent, description: The agent's name.}
      - {name: session_id, description: The session's id.}
      - {name: day, description: The session's day.}
      - {name: question, description: The question's name in its rubric.}
      - {name: labeller, description: Who gave the label.}
      - {name: answer, description: Their answer.}
      - {name: note, description: "The labeller's note, masked."}
      - {name: sample, description: The random sample that the session was drawn in. Null when it was picked by hand.}
      - {name: probability, description: The session's chance of being drawn. Null when it was picked by hand.}
      - {name: held_out, description: Whether the session is in the third that is kept out of prompt tuning.}
      - {name: stale, description: "The session has changed since, so the label no longer counts."}
      - {name: stands, description: Whether this is the answer that counts for its session and question.}
      - {name: disputed, description: "Labellers differ, and nobody has settled it."}
      - {name: content_hash, description: The content of the session when it was labelled.}
