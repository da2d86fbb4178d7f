"""MacroFactor's workbooks and CSV files."""
