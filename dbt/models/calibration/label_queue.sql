select
    agent,
    session_id,
    reason,
    day,
    sample,
    probability,
    conversation_type,
    position
from {{ source('calibration', 'label_queue') }}
