version: 2

sources:
  - name: calibration
    config:
      meta:
        external_location: "read_parquet('snapshot/{name}/*.parquet')"
    tables:
      - name: labels
      - name: label_pairs
      - name: calibration_history
      - name: label_queue
