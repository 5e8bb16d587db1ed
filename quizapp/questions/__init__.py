"""Questions as frozen data: how they are drawn and how answers are marked."""
