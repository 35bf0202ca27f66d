"""Labels, agreement, trust and sampling."""
