"""Times every page, API operation and command, on a small campaign and on a large one."""
