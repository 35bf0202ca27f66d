{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('transcripts') }}") }}

with messages as (
    select
        agent,
        session_id,
        day,
        generate_subscripts(messages, 1) as turn,
        unnest(messages) as message
    from {{ source('conversations', 'transcripts') }}
)

select
    agent,
    session_id,
    turn,
    message.role as role,
    message.content as text,
    day,
    make_timestamp(epoch_us(message."at")) as sent_at,
    case when len(message.tool_calls) > 0 then to_json(message.tool_calls)::varchar end as tool_calls,
    message.tool_call_id as tool_call_id,
    message.name as name
from messages
