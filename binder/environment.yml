# Binder reads this file instead of ../environment.yml. A test keeps the two in step.
name: metrics-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Binder needs an exact version, or it starts from an older Python.
  - python=3.13
  - anywidget>=0.9.18
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.3
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - numpy>=2.0
  - pandas>=2.2.2
  - scikit-learn>=1.6
  - scipy>=1.13
  - tqdm>=4.66
  # For the tests.
  - babel>=2.16
  - hypothesis>=6.120
  - nbval>=0.11
  - openpyxl>=3.1
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pyyaml>=6.0.1
  - pip
  - pip:
      # Paths start from this file's folder.
      - -e ..[export]
