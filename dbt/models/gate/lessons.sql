select
    agent,
    lesson_id,
    topic,
    status,
    text,
    occurrences,
    first_day,
    last_day,
    evidence_sessions,
    evidence_decisions,
    decided_by,
    make_timestamp(epoch_us(decided_at)) as decided_at
from {{ source('gate', 'lessons') }}
