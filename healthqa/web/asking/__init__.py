"""The ask page: questions, streamed answers and their evidence."""
