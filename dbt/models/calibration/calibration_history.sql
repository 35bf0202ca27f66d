{{ config(materialized='incremental', incremental_strategy='append',
          pre_hook="{{ replace_changed_days('calibration_history') }}") }}

select
    agent,
    day,
    is_current,
    question,
    judge_version,
    labels,
    agreement,
    agreement_low,
    agreement_high,
    kappa,
    trust,
    trust_reason,
    agreed,
    measure,
    phase,
    labels_to_settle,
    sampled_labels,
    sampled_agreement,
    held_out_labels,
    held_out_agreement,
    held_out_low,
    held_out_high,
    held_out_kappa,
    stale_labels,
    labeller_pairs,
    labeller_agreement,
    labeller_kappa
from {{ source('calibration', 'calibration_history') }}
where not derived
