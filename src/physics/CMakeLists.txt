postern_layer(physics postern_level)
