"""One module for each task. Its `assess` measures the models and the baseline, and reads them."""
