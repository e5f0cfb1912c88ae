def values_at(series, step=None):
    """A StepSeries' numbers after so many decisions, or at the end."""
    values = list(series.start)
    for since, place, value in zip(series.steps, series.places, series.values, strict=True):
        if step is None or since <= step:
            values[place] = value
    return values
