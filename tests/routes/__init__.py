"""Tests that walk every route."""
