version: 2

sources:
  - name: conversations
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: transcripts
        config: {meta: {dagster: {asset_key: [anonymized_transcripts]}}}
      - name: verdicts
        config: {meta: {dagster: {asset_key: [judge_verdicts]}}}
