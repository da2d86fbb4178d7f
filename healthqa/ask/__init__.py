"""Questions answered by Claude through the tools."""
