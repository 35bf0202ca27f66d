version: 2

models:
  - name: negotiation_findings
    description: >-
      One row per pattern and quality: how often such negotiations were abandoned. The cells are the
      judge's, uncorrected, and the intervals cover sampling only.
    data_tests:
      - holds:
          name: abandonment_lies_in_its_interval
          arguments: {condition: "ended = 0 or abandonment between low and high"}
    columns:
      - {name: agent, description: The agent's name.}
      - {name: pattern, description: "adaptive, no_objections or insistent."}
      - {name: quality, description: "high, medium or low."}
      - {name: sessions, description: Negotiations judged to have this pattern and quality.}
      - {name: share, description: Their share of the agent's judged negotiations.}
      - {name: ended, description: Those of them whose ending is known.}
      - {name: accepted, description: Those that ended in a deal.}
      - {name: abandoned, description: Those that the customer abandoned.}
      - {name: abandonment, description: Abandoned over ended.}
      - {name: low, description: The lower end of its 95% Wilson interval.}
      - {name: high, description: The upper end of its 95% Wilson interval.}
      - {name: pattern_trust, description: How far the judge can be trusted on pattern.}
      - {name: quality_trust, description: How far the judge can be trusted on quality.}
