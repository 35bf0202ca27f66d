select
    agent,
    question,
    judge_version,
    label,
    verdict,
    agrees,
    count(*) as sessions,
    count(*) filter (held_out) as held_out_sessions
from {{ ref('label_pairs') }}
group by all
