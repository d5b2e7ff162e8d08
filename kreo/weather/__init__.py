"""Forecasts from Open-Meteo."""
