"""Personal data that its form or a label gives away: numbers, addresses, e-mails and codes."""
