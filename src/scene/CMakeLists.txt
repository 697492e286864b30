postern_layer(scene postern_game)
