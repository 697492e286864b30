postern_layer(game postern_physics)
