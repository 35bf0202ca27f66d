# For `dagster dev` in this checkout when DAGSTER_HOME is not set.
telemetry:
  enabled: false
nux:
  enabled: false
