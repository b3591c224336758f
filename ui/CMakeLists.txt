oplens_layer(ui FOLDERS shell USES services PUBLIC Qt6::Widgets)
