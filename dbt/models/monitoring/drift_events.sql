select
    agent,
    day,
    signal,
    cause,
    event_id,
    since,
    kind,
    answer,
    value_before,
    value_after,
    prompt_version,
    detail
from {{ source('monitoring', 'drift_events') }}
