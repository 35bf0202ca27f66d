with daily as (
    select agent, day, signal, unit, sum(sessions) as sessions, sum(total) as total
    from {{ ref('signal_counts') }}
    group by all
),

windows as (
    {% for days in [1, 7, 30] %}
    select
        agent, day, {{ days }} as window_days, signal, unit,
        sum(sessions) over recent as sessions,
        sum(total) over recent / sum(sessions) over recent as mean
    from daily
    window recent as (
        partition by agent, signal order by day range interval {{ days - 1 }} days preceding
    )
    {{ "union all" if not loop.last }}
    {% endfor %}
)

select
    agent,
    day,
    window_days,
    signal,
    unit,
    sessions::bigint as sessions,
    round(if(unit = 'share', mean, exp(mean) - 1), 9) as value
from windows
