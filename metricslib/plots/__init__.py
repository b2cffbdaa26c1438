"""The course's figures, one module per topic.

A `draw_…` function draws on an Axes that it is given. A `plot_…` function returns a whole `Picture`.
"""
