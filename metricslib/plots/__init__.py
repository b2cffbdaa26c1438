"""The course's figures, one module per topic.

A `draw_…` function draws on the Axes it is given. A `plot_…` function returns a whole `Picture`.
"""
