postern_layer(app postern_scene)
