with cells as (
    select
        agent,
        pattern,
        quality,
        count(*) as sessions,
        count(ending) as ended,
        count(*) filter (ending = 'abandoned') as abandoned,
        count(*) filter (ending = 'accepted') as accepted
    from {{ ref('negotiations') }}
    where pattern is not null and quality is not null
    group by all
),

trust as (
    select
        agent,
        max(trust) filter (question = 'pattern') as pattern_trust,
        max(trust) filter (question = 'quality') as quality_trust
    from {{ ref('calibration') }}
    group by all
)

select
    agent,
    pattern,
    quality,
    sessions,
    sessions / sum(sessions) over (partition by agent) as share,
    ended,
    accepted,
    abandoned,
    abandoned / nullif(ended, 0) as abandonment,
    {{ wilson('abandoned', 'ended', '-') }} as low,
    {{ wilson('abandoned', 'ended', '+') }} as high,
    coalesce(pattern_trust, 'uncalibrated') as pattern_trust,
    coalesce(quality_trust, 'uncalibrated') as quality_trust
from cells
left join trust using (agent)
