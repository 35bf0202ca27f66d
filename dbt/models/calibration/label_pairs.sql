{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('label_pairs') }}") }}

select
    agent,
    session_id,
    day,
    question,
    judge_version,
    label,
    verdict,
    explanation,
    labeller,
    note,
    sample,
    held_out,
    agrees
from {{ source('calibration', 'label_pairs') }}
where scored
