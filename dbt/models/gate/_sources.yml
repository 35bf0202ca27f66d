version: 2

sources:
  - name: gate
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: grounding
        config: {meta: {dagster: {asset_key: [grounding_checks]}}}
      - name: gate_decisions
        config: {meta: {dagster: {asset_key: [gate_log]}}}
      - name: lessons
        config: {meta: {dagster: {asset_key: [proposed_lessons]}}}
