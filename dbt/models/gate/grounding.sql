{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('grounding') }}") }}

select
    agent,
    session_id,
    day,
    status,
    answer,
    explanation,
    evidence_turns,
    reason,
    values_checked,
    invented,
    invented_kinds
from {{ source('gate', 'grounding') }}
