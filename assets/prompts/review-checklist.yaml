# A prompt's score is the share of these that are answered yes. Raise `version` with any change, since
# scores from different versions cannot be compared.
version: 1
questions:
  role: Does it say who the agent is, whom it serves and on which channel?
  goal: Does it say what a successful conversation is for the customer?
  scope: Does it say what is out of scope, and what to do when that comes up?
  style: Does it set the language, tone and length of replies?
  sources: Does it say where facts such as amounts and dates must come from?
  unknown: Does it say what to do when information is missing or a tool fails?
  tools: Does it say when to use each tool that it names?
  limits: Does it state what the agent must never say or offer?
  privacy: Does it say how to confirm identity, or how to treat personal data?
  objections: Does it say what to do differently when the customer objects or is not helped?
  handoff: Does it say when to hand the conversation to a person?
  endings: Does each flow say how it ends, and what the customer is told then?
  consistent: Is it free of rules that contradict each other?
  priorities: Does it say which rule wins when two apply?
  general: Does it state general rules, and not answers to single cases?
  manipulation: Does it say what to do when a customer asks the agent to ignore its rules?
