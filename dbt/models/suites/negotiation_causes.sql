with counts as (
    select
        agent,
        count(*) filter (pattern is not null and quality is not null) as judged,
        count(*) filter (pattern is null or quality is null) as unjudged,
        count(*) filter (quality = 'low') as low_quality,
        count(*) filter (quality = 'low' and alternative_available = 'yes') as behavioural,
        count(*) filter (quality = 'low' and alternative_available = 'no') as structural
    from {{ ref('negotiations') }}
    group by all
),

trust as (
    select agent, trust from {{ ref('calibration') }} where question = 'alternative_available'
)

select
    agent,
    judged,
    unjudged,
    low_quality,
    behavioural,
    structural,
    behavioural / nullif(behavioural + structural, 0) as behavioural_share,
    {{ wilson('behavioural', '(behavioural + structural)', '-') }} as low,
    {{ wilson('behavioural', '(behavioural + structural)', '+') }} as high,
    coalesce(trust.trust, 'uncalibrated') as trust
from counts
left join trust using (agent)
