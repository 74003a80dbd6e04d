"""Schools: their teachers, members and pages."""
