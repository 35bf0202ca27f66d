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
    {{ wilson('abandoned', 'ended', '+') }} as high
from cells
