"""Modules for URLs."""
