"""Learn model evaluation: fresh exercises, named mistakes and spaced review."""

__version__ = "0.1.0"
