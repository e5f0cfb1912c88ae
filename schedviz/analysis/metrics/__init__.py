"""Figures that describe a cluster, after a run or as it is today. docs/metrics.md defines them."""

from schedviz.analysis.metrics.catalog import METRICS, Metric, metric_named
from schedviz.analysis.metrics.figures import metrics, metrics_today

__all__ = ["METRICS", "Metric", "metric_named", "metrics", "metrics_today"]
