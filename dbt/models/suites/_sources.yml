version: 2

sources:
  - name: suites
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: suite_runs
        config: {meta: {dagster: {asset_key: [suite_history]}}}
