"""Protein partners: linear neighbourhood propagation (Zhang et al. 2018), and what improves on it."""
