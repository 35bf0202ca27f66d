# Stored identifiers in words. One that is not listed is shown as it is, with spaces.
term.role.user: Customer
term.role.assistant: Agent
term.role.human: Staff
term.role.tool: Tool result
term.role.system: System prompt
term.trust.trusted: Trusted
term.trust.provisional: Provisional
term.trust.rejected: Rejected
term.trust.uncalibrated: Not calibrated
