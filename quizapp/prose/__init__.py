"""Card text, made safe and readable."""
