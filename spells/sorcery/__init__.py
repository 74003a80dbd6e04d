"""Sorcery’s catalogue of gimmicks."""
