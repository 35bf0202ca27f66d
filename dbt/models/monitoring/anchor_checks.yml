version: 2

models:
  - name: anchor_checks
    description: One row per question each time that a model judge read its anchors again.
    columns:
      - {name: agent, description: The agent's name.}
      - {name: check_number, description: "The check, from 1."}
      - {name: day, description: The newest day of data when it was made.}
      - {name: question, description: The question's name in its rubric.}
      - {name: judge_version, description: The judge that gave the verdicts.}
      - {name: anchors, description: The anchors that were answered.}
      - {name: flipped, description: "Those answered differently from before, twice running."}
      - {name: repeat_noise, description: How often the judge differs from itself on the same session.}
      - {name: p_value, description: The chance of that many flips from repeat noise alone.}
      - {name: changed, description: Whether the judge is taken to have changed.}
