version: 2

sources:
  - name: judging
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: model_costs
        config: {meta: {dagster: {asset_key: [model_costs]}}}
