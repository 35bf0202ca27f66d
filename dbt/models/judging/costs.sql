select
    agent,
    day,
    model,
    purpose,
    calls,
    input_tokens,
    output_tokens,
    usd,
    cache_read_tokens,
    cache_write_tokens,
    failed_calls,
    unsettled_calls,
    unsettled_usd
from {{ source('judging', 'model_costs') }}
