term.review.current: Current
term.review.draft: Draft
term.review.retired: Retired
term.review.accept: Accepted
term.review.edit: Accepted with an edit
term.review.reject: Rejected
term.review.undecided: Undecided
term.review.improved: Improved
term.review.worsened: Worsened
term.review.too_early: Too early to tell
term.review.waiting: No sessions yet
term.review.no_baseline: Nothing to compare with
term.review.inconclusive: Inconclusive
term.review.no_change: No change
term.review.up: meant to rise
term.review.down: meant to fall
term.review.applied: Applied
term.review.unfinished: Unfinished
term.review.open: Open
term.review.decided: Ready to apply
term.review.conversation: Conversation
term.review.aggregate: Aggregate
term.review.hypothesis: Hypothesis
term.review.false_positive: false positive
term.review.false_negative: false negative
term.review.done: Done
term.review.pending: To do
term.review.manual: By hand
term.review.adopted: Adopted
term.review.rolled_back: Rolled back to
term.review.level.1: a manual checklist
term.review.level.2: model diagnosis
term.review.level.3: model rewrites
term.review.level.4: the closed loop
term.review.step.collect: Collect
term.review.step.cross_read: Cross-read
term.review.step.diagnose: Diagnose
term.review.step.rewrite: Rewrite
term.review.step.validate: Validate
term.review.step.consolidate: Consolidate
term.review.kind.role: Role
term.review.kind.domain_rules: Domain rules
term.review.kind.decision_rules: Decision rules
term.review.kind.flow: Flow
term.review.kind.other: Other
