"""Shows whether cases can fail, by feeding the pass rule the outputs of faulty backends."""
