"""Forecasts from Open-Meteo, and the words for them."""
