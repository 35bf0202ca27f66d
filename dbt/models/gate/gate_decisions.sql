{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('gate_decisions') }}") }}

select
    agent,
    decision_id,
    day,
    make_timestamp(epoch_us(decided_at)) as decided_at,
    session_id,
    customer_key,
    action,
    mode,
    status,
    delivery,
    revises,
    draft,
    checks,
    [item.name for item in checks if item.passed = false] as failed_checks,
    latency_ms,
    usd,
    resolution,
    resolved_by
from {{ source('gate', 'gate_decisions') }}
