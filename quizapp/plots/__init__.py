"""Plots as plain data, and their drawing.

`charts` and `solution.plot_for` make a `model.Plot`. `terminal.draw`, `table.as_table` and `svg.as_svg`
present it.
"""
