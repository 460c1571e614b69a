"""The cards of an import.

Start at `imports.py`, which has the preview. `column_forms.py` asks which column is which.
"""
