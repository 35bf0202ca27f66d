name: eval_platform
version: "1.0.0"
profile: eval_platform

flags:
  send_anonymous_usage_stats: false

models:
  eval_platform:
    +materialized: table
