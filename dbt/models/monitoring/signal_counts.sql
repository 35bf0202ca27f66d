{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('signal_counts') }}") }}

select
    agent,
    day,
    prompt_version,
    signal,
    unit,
    sessions,
    total
from {{ source('monitoring', 'signal_counts') }}
