"""GO functions: multiple partial regularised NMF (Zhao and Ma 2019), and what improves on it."""
