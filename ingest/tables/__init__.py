"""The one place that reads CSV files and workbooks, however a spreadsheet saved them."""
