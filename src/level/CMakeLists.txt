postern_layer(level postern_base)
