select
    agent,
    session_id,
    day,
    question,
    labeller,
    answer,
    note,
    sample,
    probability,
    held_out,
    stale,
    stands,
    disputed,
    content_hash
from {{ source('calibration', 'labels') }}
