select
    agent,
    check_number,
    day,
    question,
    judge_version,
    anchors,
    flipped,
    repeat_noise,
    p_value,
    changed
from {{ source('monitoring', 'anchor_checks') }}
