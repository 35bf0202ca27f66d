{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('transcripts') }}") }}

select
    agent,
    session_id,
    day,
    len(messages) as turns,
    handoff_turn is not null as escalated,
    outcome,
    prompt_version,
    customer_key,
    -- Plain UTC: a column with a time zone needs pytz in every Python client.
    make_timestamp(epoch_us(started_at)) as started_at,
    closed,
    handoff_turn,
    feedback,
    opening,
    metadata,
    source,
    content_hash
from {{ source('conversations', 'transcripts') }}
