select
    agent,
    day,
    rule,
    owner,
    message,
    closed_on,
    alert_id,
    question,
    answer,
    value,
    low,
    high,
    threshold,
    trust,
    examples
from {{ source('monitoring', 'alerts') }}
