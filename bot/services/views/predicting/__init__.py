"""Games that have not been played: odds, forecasts and calculators."""
