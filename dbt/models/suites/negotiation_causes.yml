version: 2

models:
  - name: negotiation_causes
    description: >-
      One row per agent: how much of its low-quality negotiation a better prompt could fix, by the judge's
      uncorrected reading.
    columns:
      - {name: agent, description: The agent's name.}
      - {name: judged, description: Negotiations with a pattern and a quality.}
      - {name: unjudged, description: Negotiations that lack either.}
      - {name: low_quality, description: Negotiations of low quality.}
      - {name: behavioural, description: Those in which the agent had a better option and did not use it.}
      - {name: structural, description: Those in which it had none.}
      - {name: behavioural_share, description: Behavioural over behavioural and structural.}
      - {name: low, description: The lower end of its 95% Wilson interval.}
      - {name: high, description: The upper end of its 95% Wilson interval.}
      - {name: trust, description: How far the judge can be trusted on alternative_available.}
