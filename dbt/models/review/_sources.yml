version: 2

sources:
  - name: review
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: prompt_effects
        config: {meta: {dagster: {asset_key: [prompt_changes]}}}
